"""Messages as they travel: JSON from the page, and JSON with one block of bytes to it."""

import json
import re
import zlib
from dataclasses import is_dataclass
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from pcasom.engine import Points

from ..display.marks import Track

#: Desk coordinates travel as 16-bit sixteenths of a pixel. static/wire.js has the same constants.
SUBPIXELS = 16
BREAK = -32768
#: In characters. Ten thousand points, or a file of 200 kB, stay below it.
BULKY_MESSAGE = 2**18 + 2**15
#: A reply of this many bytes is compressed, as not every host does that, and is announced.
LARGE_REPLY = 2**15
#: In characters. It leaves room for the largest scene with its undo steps, in base64.
LONGEST_MESSAGE = 64 * 2**20
LARGEST_STRUCTURE = 2**18

_TEXT = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_MOST_TEXTS = 1000


class Reply(TypedDict):
    """Where `json` is bytes, both are compressed."""

    json: str | bytes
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
    if len(text) + len(block) < LARGE_REPLY:
        return {"json": text, "block": bytes(block) or None}
    return {"json": zlib.compress(text.encode(), 3), "block": zlib.compress(block, 3)}


def announced(message: object) -> list[object]:
    """A page hears nothing while a large reply arrives, and must not think the line dead."""
    parts = message.values() if isinstance(message, dict) else ()
    size = sum(len(part) for part in parts if part)
    return [{"coming": size}, message] if size >= LARGE_REPLY else [message]


def is_bulky(message: object) -> bool:
    """Whether a message from the page holds a large file, or large work that it kept."""
    waiting, length = [message], 0
    while waiting:
        match waiting.pop():
            case str(text):
                length += len(text)
            case dict(parts):
                waiting += parts.values()
            case list(parts):
                waiting += parts
    return length > BULKY_MESSAGE


def is_quick_to_read(text: str) -> bool:
    """Large JSON must be mostly long texts. What lies outside them costs far more to read."""
    few_parts = 2 * text.count(",") <= LARGEST_STRUCTURE
    return few_parts or len(_TEXT.sub("", text, _MOST_TEXTS)) <= LARGEST_STRUCTURE


class Joiner:
    """Reads the page's messages. A long one comes in pieces, as static/wire.js cuts it."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0

    def take(self, piece: object) -> object:
        """The message that this piece completes, or None. No working page sends a bad one."""
        if not isinstance(piece, str):
            return None
        self._length += len(piece)
        if self._length <= LONGEST_MESSAGE:
            self._pieces.append(piece[1:] if piece.startswith(("+", "=")) else piece)
        if piece.startswith("+"):
            return None
        text, self._pieces, self._length = "".join(self._pieces), [], 0
        try:
            return json.loads(text) if is_quick_to_read(text) else None
        except (ValueError, RecursionError):
            return None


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
