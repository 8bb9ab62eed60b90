"""The copy of a visitor's work that the browser keeps: a scene, with its points as bytes."""

import base64

import numpy as np
from numpy.typing import NDArray

from pcasom.datasets import MAX_FILE_BYTES

from ..state import State, checks, data_format, links, scene_format
from ..state.scene import Scene


def scene_text(state: State) -> str:
    return links.to_text(scene_format.encode(state, checkpoint=True))


def point_rows(scene: Scene) -> NDArray[np.uint8]:
    return np.frombuffer(b"" if scene.source else data_format.packed(scene.data), np.uint8)


def read(kept: object) -> tuple[object, bytes]:
    """The scene document that the browser's copy stands for, and its points."""
    parts = checks.mapping(kept, "The kept work")
    scene = links.from_text(checks.text(parts.get("scene"), "The kept scene", MAX_FILE_BYTES))
    text = checks.text(parts.get("points"), "The kept points", 2 * MAX_FILE_BYTES)
    packed = base64.b64decode(text)
    return with_points(scene, packed), packed


def with_points(scene: object, packed: bytes) -> object:
    checks.mapping(checks.mapping(scene, "The kept scene").get("data"), "Its data")["packed"] = (
        packed
    )
    return scene
