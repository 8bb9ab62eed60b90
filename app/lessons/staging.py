"""Carries out a lesson's commands, as one change that undo takes back whole."""

from functools import lru_cache

import numpy as np

from ..state import State
from ..state.batching import as_one_change
from ..state.course import Course
from ..state.overlays import OVERLAYS
from ..state.scene import Scene
from ..state.settings import DEFAULT_SETTINGS
from .commands import REPLACING
from .lesson import Lesson, Script, at_line

PLAIN_VIEW = {
    **dict.fromkeys(OVERLAYS, False),
    "follow": False,
    "map_picture": "usual",
    "map_large": False,
    "row": 0,
    "move": 0,
    "show_error": True,
    "placing": "pca",
    "tries": 100,
    "study": None,
}
#: What a lesson switches off, and leaving it switches on again.
USUALLY_ON = {name: True for name in PLAIN_VIEW if DEFAULT_SETTINGS.get(name) is True}
SET_ASIDE = "The lesson has changed the points. Undo brings the earlier ones back."


def stage(
    state: State, lesson: Lesson, script: Script, *, onto: Scene | None = None, play: bool = False
) -> None:
    """With `onto`, the commands begin from that desk, and with no overlays.

    What they learn is shown as finished, which is how the text describes it, unless `play`.
    """
    scene = state.scene
    with as_one_change(state):
        if onto:
            state.show(onto)
            state.param.update(**PLAIN_VIEW)
        for command in script:
            with at_line(lesson.file, command.line):
                command.run(state)
    played = {state.focus} if play else set()
    state.play_from = {key: step for key, step in state.play_from.items() if key in played}
    if not (state.cue and state.cue.key in played):
        state.cue = None
        state.seek(state.focus)
    state.notice = None
    if state.scene.data is not scene.data:
        drawn = not scene.source and scene.data is not state.laid
        if drawn and len(scene.data.points):
            state.say(SET_ASIDE)
        if any(command.verb in REPLACING for command in script):
            state.laid = state.scene.data


def stage_afresh(state: State, lesson: Lesson, script: Script, *, play: bool = False) -> None:
    """Commands that begin by replacing the data also clear the options and overlays."""
    onto = Scene() if script and script[0].verb in REPLACING else None
    stage(state, lesson, script, onto=onto, play=play)


def has_strayed(state: State, lesson: Lesson, index: int) -> bool:
    """Whether the desk has lost the data that a step's text is about."""
    making = lesson.fixed_data(index)
    if not making:
        return False
    student = state.course.student if lesson.is_personal(index) else ""
    wanted, scene = _scene_of(making, student), state.scene
    same_points = np.array_equal(wanted.data.points, scene.data.points)
    return not same_points or wanted.standardised != scene.standardised


def spare_state(student: str = "") -> State:
    """A desk that nobody sees, for that student's data."""
    state = State(seed=0)
    state.course = Course(student=student)
    return state


@lru_cache(maxsize=64)
def _scene_of(script: Script, student: str) -> Scene:
    spare = spare_state(student)
    for command in script:
        command.run(spare)
    return spare.scene


def try_commands(lesson: Lesson) -> None:
    """Run every command on a spare desk, without waiting for any learning."""
    state = spare_state()
    for step in lesson.steps:
        stage_afresh(state, lesson, step.setup)
        stage(state, lesson, step.solution)
