"""Updates as they travel to the page: JSON, with its arrays in one block of bytes."""

import json
from dataclasses import is_dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from pcasom.engine import Points

from ..display.marks import Track

#: Desk coordinates travel as 16-bit sixteenths of a pixel. static/wire.js has the same constants.
SUBPIXELS = 16
BREAK = -32768


class Reply(TypedDict):
    json: str
    block: bytes | None


def quantised(places: Points) -> NDArray[np.int16]:
    scaled: Points = np.clip(np.rint(places * SUBPIXELS), BREAK + 1, -BREAK - 1)
    return np.nan_to_num(scaled, nan=BREAK).astype(np.int16)


def pack(update: dict[str, Any]) -> Reply:
    block = bytearray()

    def plain(value: object) -> object:
        if isinstance(value, Track):
            return {**vars(value), "places": quantised(value.places)}
        if isinstance(value, np.ndarray):
            block.extend(bytes(-len(block) % 8))  # typed arrays must be aligned
            where = {"array": value.dtype.name, "offset": len(block), "length": value.size}
            block.extend(value.tobytes())
            return where
        if is_dataclass(value):
            return vars(value)
        raise TypeError(f"{type(value).__name__} cannot be sent to the page")

    text = json.dumps(update, default=plain, separators=(",", ":"), ensure_ascii=False)
    return {"json": text, "block": bytes(block) or None}


class Mirror:
    """An array of which the page keeps a copy, so that only what changed need travel."""

    def __init__(self) -> None:
        self._sent: NDArray[Any] = np.empty(0)

    def splice(self, array: NDArray[Any]) -> dict[str, Any]:
        """The page keeps `head` bytes and `tail` bytes of its copy, with `middle` between."""
        head, tail, middle = difference(self._sent, array)
        self._sent = array
        return {"head": head, "tail": tail, "middle": middle}


def difference(before: NDArray[Any], after: NDArray[Any]) -> tuple[int, int, NDArray[np.uint8]]:
    """How many bytes two arrays share at the head and at the tail, and those of `after` between."""
    old, new = (np.frombuffer(array.tobytes(), np.uint8) for array in (before, after))
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    return head, tail, new[head : len(new) - tail]


def _common(first: NDArray[np.uint8], second: NDArray[np.uint8]) -> int:
    length = min(len(first), len(second))
    differs = first[:length] != second[:length]
    return int(differs.argmax()) if differs.any() else length
