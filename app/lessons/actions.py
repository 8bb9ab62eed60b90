"""What a student can do with a lesson."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from ..state import checks
from ..state.actions import action, opening
from ..state.course import LONGEST_LABEL, LONGEST_NOTE, Progress, Verdict
from . import bookmarks
from .judging import Place
from .lesson import Lesson, LessonStep, Script
from .lesson_state import LessonState
from .prose import plain
from .staging import has_strayed, stage, stage_afresh


def _in_step(state: LessonState, title: object) -> tuple[Place, LessonStep]:
    """A button names its step, so that a late second click cannot act on the next."""
    here = state.place
    if here is None or here.step is None or here.step.title != title:
        raise ValueError("That step of the lesson is no longer open.")
    return here, here.step


def _note(state: LessonState, here: Place, step: LessonStep, **changes: Any) -> None:
    state.course = state.course.with_response(step.title, replace(here.response, **changes))


def _lay(state: LessonState, lesson: Lesson, index: int, onward: Script | None = None) -> None:
    """Lay the desk for a step: by `onward`, or over the student's own drawing, or else anew."""
    with state.unjudged():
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
    taken, beginning = state.course, lesson.beginning(index)
    if taken.current != lesson.name or len(state.scene.data.points) == 0:
        return False
    here = Place(lesson, taken.lessons[lesson.name])
    return (
        lesson.beginning(here.index) is beginning and here.progress.response(beginning.title).done
    )


def _arrive(state: LessonState, lesson: Lesson, index: int) -> None:
    taken = replace(state.course, current=lesson.name, open=True, verdict=Verdict())
    at = lesson.steps[index].title if index < len(lesson.steps) else ""
    earlier = taken.lessons.get(lesson.name)
    state.course = taken.with_progress(Progress(lesson.title, at, earlier.steps if earlier else {}))
    state.judge()


@action
def open_lesson(state: LessonState, name: object) -> None:
    """Begin a lesson, or return to the step at which it was left."""
    lessons, taken = state.library.lessons, state.course
    lesson = lessons[checks.choice(checks.text(name, "A lesson").lower(), "The lesson", lessons)]
    progress, resumed = taken.lessons.get(lesson.name), lesson.name == taken.current
    if state.embedding.locked and not resumed:
        raise ValueError("The data on this page is locked, and a lesson would change it.")
    index = Place(lesson, progress).index if progress else 0
    if resumed and not has_strayed(state, lesson, index):  # the desk is still this lesson's
        state.course = replace(taken, open=True)
        state.judge()
    else:
        if index < len(lesson.steps):
            _lay(state, lesson, index)
        _arrive(state, lesson, index)
    state.dialog = ""


def open_address(state: LessonState, query: str, fragment: str, checkpoint: object = None) -> None:
    """Begin a visit, at an address that may name a lesson."""
    opening.open_address(state, query, fragment, checkpoint, lambda name: open_lesson(state, name))


@action
def close_lesson(state: LessonState) -> None:
    if state.course.open:
        state.course = replace(state.course, open=False)
        state.say("Your answers are kept. Lessons takes you back to this step.")


@action
def go_to_step(state: LessonState, index: object) -> None:
    """One past the last step is the page of results."""
    here = state.place
    if here is None:
        raise ValueError("Open a lesson first.")
    lesson = here.lesson
    target = checks.whole(index, "The step", 0, len(lesson.steps))
    if target == here.index:
        return
    if target < len(lesson.steps):
        onward = None
        if here.step and target == here.index + 1 and not state.course.verdict.strayed:
            skipped = () if state.course.verdict.solved else here.step.solution
            onward = skipped + lesson.steps[target].setup
        _lay(state, lesson, target, onward)
    _arrive(state, lesson, target)


@action
def reset_step(state: LessonState, step: object) -> None:
    """The desk goes back, and the answers stay."""
    here, _ = _in_step(state, step)
    _lay(state, here.lesson, here.index)
    _arrive(state, here.lesson, here.index)


@action
def predict(state: LessonState, step: object, choice: object) -> None:
    """The first answer stands."""
    here, current = _in_step(state, step)
    if here.predicting:
        chosen = current.choices[checks.whole(choice, "The choice", 0, len(current.choices) - 1)]
        question, answer = (plain(text)[:LONGEST_LABEL] for text in (current.question, chosen.text))
        _note(state, here, current, question=question, answer=answer, right=chosen.right)
        state.judge()


@action
def give_hint(state: LessonState, step: object) -> None:
    here, current = _in_step(state, step)
    if here.response.hints < len(current.hints):
        _note(state, here, current, hints=here.response.hints + 1)


@action
def show_me(state: LessonState, step: object) -> None:
    """Do the task. A step that builds on the student's own desk is first tried there."""
    here, current = _in_step(state, step)
    if here.predicting:
        raise ValueError("Make your prediction first.")
    lesson, response = here.lesson, here.response
    anew = current.fresh or response.helped or state.course.verdict.strayed
    with state.unjudged():
        try:
            if not anew:
                stage(state, lesson, current.solution)
        except ValueError:
            anew = True
        if anew:
            stage_afresh(state, lesson, lesson.route(here.index) + current.solution)
    if response.done:  # the student's own result stands
        state.course = replace(state.course, verdict=Verdict())
    else:
        _note(state, here, current, helped=True)
    state.judge()


@action
def write_note(state: LessonState, step: object, value: object) -> None:
    here, current = _in_step(state, step)
    _note(state, here, current, note=checks.text(value, "Your answer", LONGEST_NOTE).strip())


@action
def take_up_lesson(state: LessonState) -> None:
    """Go on from the answers of an earlier day."""
    here, earlier = state.place, bookmarks.on_offer(state, state.course.current)
    if here is None or earlier is None:
        raise ValueError("This browser has no earlier answers to this lesson.")
    index = Place(here.lesson, earlier).index
    if index < len(here.lesson.steps):
        _lay(state, here.lesson, index)
    state.course = state.course.with_progress(earlier)
    _arrive(state, here.lesson, index)


@action
def keep_answers(state: LessonState) -> None:
    """Let the answers in hand replace those that the browser has."""
    if here := state.place:
        state.bookmarks = {**state.bookmarks, here.lesson.name: here.progress}


@action
def restart_lesson(state: LessonState) -> None:
    """Forget the open lesson's answers, and begin it again."""
    here = state.place
    if here is None:
        raise ValueError("Open a lesson first.")
    with state.unjudged():
        stage_afresh(state, here.lesson, here.lesson.route(0))
    state.course = state.course.with_progress(Progress(here.lesson.title, ""))
    _arrive(state, here.lesson, 0)
