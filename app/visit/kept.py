"""Keeps the browser's copy of the work up to date, sending only what it does not hold."""

from typing import Any

import numpy as np

from pcasom.datasets import STANDARD
from pcasom.engine.wording import counted

from ..state import State
from ..state.settings import SETTINGS
from . import checkpoint
from .undo_copy import UndoCopy
from .wire import Mirror

STORED = {"scene", "runs", "steps", "study", "course", "slides", "slide", *SETTINGS}


class KeptCopy:
    def __init__(self) -> None:
        self._points, self._undo = Mirror(), UndoCopy()
        self._data: object = None

    def resume(self, state: State, points: bytes, undo_steps: object) -> None:
        """The state has just been opened from the browser's copy, which need not travel back."""
        self._points.splice(np.frombuffer(points, np.uint8))
        state.undo_stack = self._undo.restore(undo_steps, state, points)

    def update(self, state: State, changed: set[str]) -> dict[str, Any]:
        update: dict[str, Any] = {}
        if "scene" in changed:
            update["keptUndo"] = self._undo.update(state, self._data)
        if state.scene.data is not self._data:
            self._data = state.scene.data
            update["keptPoints"] = self._points.splice(checkpoint.point_rows(state.scene))
        # A scene can be large, so the step on view is kept only once playback rests there.
        if changed & (STORED - {"steps"} if state.passing else STORED | {"passing"}):
            update |= {"keptScene": checkpoint.scene_text(state), "keptLabel": label(state)}
        return update


def label(state: State) -> str:
    """Tells this work from others in the offer to restore it. Empty where there is none."""
    scene, course = state.scene, state.course
    count, source = len(scene.data.points), STANDARD.get(scene.source)
    parts = [
        course.lessons[course.current].title if course.open else "",
        source.label if source else counted(count, "point") if count else "",
        counted(len(state.slides), "slide") if state.slides else "",
        *(model.method.title for model in scene.models.values() if model.legs),
    ]
    return ", ".join(filter(None, parts))
