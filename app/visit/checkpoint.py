"""The copy of a visitor's work that the browser keeps: a scene, with its points as bytes."""

import base64

import numpy as np
from numpy.typing import NDArray

from pcasom.datasets import MAX_FILE_BYTES

from ..state import State, checks, links, scene_format
from ..state.scene import Scene

ROW = np.dtype([("place", "<f8", 2), ("colour", "u1")])


def scene_text(state: State) -> str:
    return links.to_text(scene_format.encode(state, checkpoint=True))


def point_rows(scene: Scene) -> NDArray[np.void]:
    data = scene.data
    rows = np.empty(0 if scene.source else len(data.points), ROW)
    if len(rows):
        rows["place"], rows["colour"] = data.points, data.colours
    return rows


def document(kept: object) -> object:
    """The scene document that the browser's copy stands for."""
    parts = checks.mapping(kept, "The kept work")
    scene = links.from_text(checks.text(parts.get("scene"), "The kept scene", MAX_FILE_BYTES))
    packed = base64.b64decode(checks.text(parts.get("points"), "The kept points", MAX_FILE_BYTES))
    return with_points(scene, packed)


def with_points(scene: object, packed: bytes) -> object:
    rows = np.frombuffer(packed, ROW)
    data = checks.mapping(checks.mapping(scene, "The kept scene").get("data"), "Its data")
    data |= {"points": rows["place"], "colours": (rows["colour"] + 48).tobytes().decode()}
    return scene
