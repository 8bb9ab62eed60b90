"""Opening and leaving lessons, and moving between their steps."""

from contextlib import suppress
from dataclasses import replace

from ...state import checks
from ...state.actions import action, opening
from ...state.course import Verdict
from ...state.progress import Progress
from ...state.progress_format import MOST_ATTEMPTS
from ..judging import Place
from ..lesson import Lesson, Script
from ..lesson_state import LessonState
from ..staging import USUALLY_ON, has_strayed, stage, stage_afresh

RESUMED = "This browser has earlier answers, so the lesson goes on from them."


def lay(state: LessonState, lesson: Lesson, index: int, onward: Script | None = None) -> None:
    """Lay the desk for a step, and go to it. One past the last step is the page of results."""
    if index < len(lesson.steps):
        with state.unjudged():
            _lay_desk(state, lesson, index, onward)
    course = replace(state.course, current=lesson.name, open=True, verdict=Verdict())
    at = lesson.steps[index].title if index < len(lesson.steps) else ""
    progress = course.lessons.get(lesson.name) or Progress("", "")
    state.course = course.with_progress(replace(progress, title=lesson.title, at=at))
    state.judge()


def _lay_desk(state: LessonState, lesson: Lesson, index: int, onward: Script | None) -> None:
    """By `onward` from the desk as it is, or over the student's own drawing, or else anew."""
    if onward is not None and not lesson.steps[index].fresh:
        with suppress(ValueError):
            return stage(state, lesson, onward)
    script = lesson.route_from_drawing(index)
    if script is not None and _has_drawing_for(state, lesson, index):
        with suppress(ValueError):
            return stage(state, lesson, script, onto=state.scene.bare())
    return stage_afresh(state, lesson, lesson.route(index))


def _has_drawing_for(state: LessonState, lesson: Lesson, index: int) -> bool:
    """Whether the desk holds a finished drawing from which that step can begin."""
    course, beginning = state.course, lesson.beginning(index)
    if course.current != lesson.name or len(state.scene.data.points) == 0:
        return False
    here = Place(lesson, course.lessons[lesson.name])
    drawn = here.progress.response(beginning.title).done
    return drawn and lesson.beginning(here.index) is beginning


def open_address(state: LessonState, query: str, fragment: str, checkpoint: object = None) -> None:
    """Begin a visit, at an address that may name a lesson."""
    opening.open_address(state, query, fragment, checkpoint, lambda name: open_lesson(state, name))


@action
def open_lesson(state: LessonState, name: object) -> None:
    """Begin a lesson, or return to the step at which it was left."""
    lessons, course = state.library.lessons, state.course.own
    lesson = lessons[checks.choice(checks.text(name, "A lesson").lower(), "The lesson", lessons)]
    progress, on_desk = course.lessons.get(lesson.name), lesson.name == course.current
    if state.embedding.locked and not on_desk:
        raise ValueError("The data on this page is locked, and a lesson would change it.")
    state.param.update(course=course, dialog="")
    index = Place(lesson, progress).index if progress else 0
    if on_desk and not has_strayed(state, lesson, index):
        state.param.update(course=replace(course, open=True), follow=False)
        state.judge()
        return
    lay(state, lesson, index)
    if lesson.name in course.begun and state.notice is None:
        state.say(RESUMED)


@action
def close_lesson(state: LessonState) -> None:
    if state.course.borrowed:
        state.course = state.course.own
    elif state.course.open:
        state.course = replace(state.course, open=False)
        state.param.update(USUALLY_ON)
        state.say("Your answers are kept. Lessons takes you back to this step.")


@action
def go_to_step(state: LessonState, index: object) -> None:
    here, verdict = state.require_place(), state.course.verdict
    lesson = here.lesson
    target = checks.whole(index, "The step", 0, len(lesson.steps))
    if target == here.index:
        return
    onward = None
    if here.step and here.index + 1 == target < len(lesson.steps) and not verdict.strayed:
        onward = (() if verdict.solved else here.step.solution) + lesson.steps[target].setup
    lay(state, lesson, target, onward)


@action
def reset_step(state: LessonState, step: object) -> None:
    """The desk goes back, and the answers stay."""
    here, _ = state.require_step(step)
    lay(state, here.lesson, here.index)


@action
def restart_lesson(state: LessonState) -> None:
    """Begin a fresh attempt. The answers of the earlier ones stay."""
    here = state.require_place()
    if here.progress.attempts[-1].number >= MOST_ATTEMPTS // 2:  # merging may add more
        raise ValueError(f"A lesson keeps {MOST_ATTEMPTS // 2} attempts, and this is the last.")
    state.course = state.course.with_progress(here.progress.restarted())
    lay(state, here.lesson, 0)
