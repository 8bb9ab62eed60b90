"""The undo steps that the browser keeps, so that Undo still works on a new connection.

A step is a scene whose points are given as a difference from its neighbour's. The steps run
outwards from the present scene: first the earlier ones, then the later.
"""

import base64
from collections.abc import Iterator

from ..state import State, checks, links, scene_format
from ..state.scene import Scene
from ..state.undo import MAX_UNDO_BYTES, UndoStack
from . import checkpoint
from .wire import difference

MOST_STEPS = 30  # each way
MOST_CHARACTERS = 1_500_000

#: Whether it is a later step, its scene, and its neighbour's.
Link = tuple[bool, Scene, Scene]


class UndoCopy:
    def __init__(self) -> None:
        self._texts: dict[Link, str] = {}
        self._sent: dict[Link, int] = {}

    def update(self, state: State) -> list[int | str]:
        """Each step's text or, where the page has it already, its place in the last update."""
        texts: dict[Link, str] = {}
        kept: list[Link] = []
        room = MOST_CHARACTERS
        for later, stack in enumerate((state.undo_stack.earlier, state.undo_stack.later)):
            for link in _links(bool(later), stack, state.scene):
                texts[link] = self._texts[link] if link in self._texts else _text(*link)
                if not 0 < len(texts[link]) <= room:
                    break
                room -= len(texts[link])
                kept.append(link)
        update = [self._sent.get(link, texts[link]) for link in kept]
        self._texts, self._sent = texts, {link: place for place, link in enumerate(kept)}
        return update


def _links(later: bool, stack: list[Scene], present: Scene) -> Iterator[Link]:
    outwards = stack[::-1][:MOST_STEPS]
    for scene, neighbour in zip(outwards, [present, *outwards], strict=False):
        yield later, scene, neighbour


def _text(later: bool, scene: Scene, neighbour: Scene) -> str:
    """Empty where the step is too large to keep."""
    head, tail, middle = difference(checkpoint.point_rows(neighbour), checkpoint.point_rows(scene))
    if len(middle) > MOST_CHARACTERS * 3 // 4:
        return ""
    step = {"later": later, "scene": scene_format.encode_scene(scene, without_points=True)}
    splice = {"head": head, "tail": tail, "middle": base64.b64encode(middle.data).decode()}
    return links.to_text(step | splice)


def restored(texts: object, state: State) -> UndoStack:
    undo, room = UndoStack(), MAX_UNDO_BYTES
    for text in checks.listing(texts, "The kept undo steps", 2 * MOST_STEPS):
        entry = links.from_text(checks.text(text, "An undo step", MOST_CHARACTERS))
        step = checks.mapping(entry, "An undo step")
        stack = undo.later if step.get("later") else undo.earlier
        old = checkpoint.point_rows(stack[0] if stack else state.scene).tobytes()
        head, tail = (checks.whole(step.get(end), end, 0, len(old)) for end in ("head", "tail"))
        middle = base64.b64decode(checks.text(step.get("middle"), "Its points", MOST_CHARACTERS))
        rows = old[:head] + middle + old[len(old) - tail :]
        room -= len(rows)
        if room < 0:
            break
        document = checkpoint.with_points(step.get("scene"), rows)
        stack.insert(0, scene_format.decode(document, state.families).scene)
    return undo
