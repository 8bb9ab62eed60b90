"""The undo steps that the browser keeps, so that Undo still works on a new connection.

A step is a scene whose points are given as a difference from its neighbour's. The steps run
outwards from the present scene: first the earlier ones, then the later.
"""

import base64
import math
from collections.abc import Iterator
from typing import Any

from ..state import State, checks, links, scene_format
from ..state.scene import Scene
from ..state.undo import MAX_UNDO_BYTES, UndoStack
from . import checkpoint
from .wire import difference

MOST_STEPS = 30  # each way
#: Room for a step that brings back the largest table.
MOST_CHARACTERS = 16_000_000

#: Whether it is a later step, its scene, and its neighbour's.
Link = tuple[bool, Scene, Scene]


class UndoCopy:
    def __init__(self) -> None:
        self._lengths: dict[Link, int] = {}
        #: The place of each step in the page's list.
        self._held: dict[Link, int] = {}

    def update(self, state: State, held_data: object) -> list[object]:
        """Each step or, where the page has it already, its place in the page's last list.

        The page has the points of `held_data`, and takes from them what a step lacks.
        """
        lengths: dict[Link, int] = {}
        steps: dict[Link, object] = {}
        room = MOST_CHARACTERS
        for later, stack in enumerate((state.undo_stack.earlier, state.undo_stack.later)):
            for link in _links(bool(later), stack, state.scene):
                step: object = self._held.get(link)
                length = self._lengths.get(link)
                if length is None or (step is None and length <= room):
                    step, length = _step(link, is_held=link[1].data is held_data)
                lengths[link] = length
                if length > room:
                    break
                room -= length
                steps[link] = step
        self._lengths, self._held = lengths, {link: place for place, link in enumerate(steps)}
        return list(steps.values())

    def restore(self, texts: object, state: State, points: bytes) -> UndoStack:
        """`points` are those of the present scene, as the page holds them."""
        undo, room = UndoStack(), MAX_UNDO_BYTES
        outermost = dict.fromkeys((False, True), (state.scene, points))
        for place, listed in enumerate(checks.listing(texts, "The undo steps", 2 * MOST_STEPS)):
            text = checks.text(listed, "An undo step", MOST_CHARACTERS)
            step = checks.mapping(links.from_text(text), "An undo step")
            later = bool(step.get("later"))
            neighbour, old = outermost[later]
            rows = _spliced(old, step)
            room -= len(rows)
            if room < 0:
                break
            document = checkpoint.with_points(step.get("scene"), rows)
            scene = scene_format.decode(document, state.families).scene
            (undo.later if later else undo.earlier).insert(0, scene)
            outermost[later] = scene, rows
            link = later, scene, neighbour
            self._held[link], self._lengths[link] = place, len(text)
        return undo


def _links(later: bool, stack: list[Scene], present: Scene) -> Iterator[Link]:
    outwards = stack[::-1][:MOST_STEPS]
    for scene, neighbour in zip(outwards, [present, *outwards], strict=False):
        yield later, scene, neighbour


def _step(link: Link, *, is_held: bool) -> tuple[object, int]:
    """Its text, or as much as comes before the points that the page holds, and its length."""
    later, scene, neighbour = link
    head, tail, middle = difference(checkpoint.point_rows(neighbour), checkpoint.point_rows(scene))
    described = scene_format.encode_scene(scene, without_points=True)
    step = {"later": later, "scene": described, "head": head, "tail": tail}
    opening = links.to_text(step).removesuffix("}") + ',"middle":"'
    length = len(opening) + 4 * math.ceil(len(middle) / 3) + 2
    if is_held or length > MOST_CHARACTERS:
        return {"opening": opening, "head": head, "tail": tail}, length
    return opening + base64.b64encode(middle.data).decode() + '"}', length


def _spliced(old: bytes, step: dict[str, Any]) -> bytes:
    head, tail = (checks.whole(step.get(end), end, 0, len(old)) for end in ("head", "tail"))
    middle = base64.b64decode(checks.text(step.get("middle"), "Its points", MOST_CHARACTERS))
    return old[:head] + middle + old[len(old) - tail :]
