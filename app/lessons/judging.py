"""Whether the desk meets the checks of the step in hand."""

from dataclasses import dataclass, replace
from functools import cache, partial

from ..state import State
from ..state.course import Course, Verdict
from ..state.progress import Progress, Response
from .conditions import Quantity
from .gauges import Value
from .lesson import Lesson, LessonStep
from .staging import has_strayed


@dataclass(frozen=True)
class Place:
    """Where a visitor is in the open lesson. `index` is past the last step at its end."""

    lesson: Lesson
    progress: Progress

    @property
    def index(self) -> int:
        """If the lesson has lost the step in hand, that of the first step that is not done."""
        titles = [*(step.title for step in self.lesson.steps), ""]
        if self.progress.at in titles:
            return titles.index(self.progress.at)
        return next(n for n, t in enumerate(titles) if not (t and self.progress.response(t).done))

    @property
    def step(self) -> LessonStep | None:
        return next(iter(self.lesson.steps[self.index :]), None)

    @property
    def response(self) -> Response:
        return self.progress.response(self.step.title if self.step else "")

    @property
    def predicting(self) -> bool:
        return bool(self.step and self.step.choices and not self.response.answer)


def judged(state: State, here: Place) -> Course:
    """The course with a new verdict on the desk, and with the task marked if it is now done."""
    before = state.course
    if here.step is None:
        return before
    step, response, earlier = here.step, here.response, before.verdict
    # An edited explanation may ask for figures that an earlier visit did not keep.
    complete = response.done and all(r.name in response.figures for r in step.own_readings)
    following = earlier.following or not complete
    meter = cache(partial(_read, state))
    conditions = [check.condition for check in step.checks]
    checks = tuple((c.holds(meter), _number(meter(c.reading))) for c in conditions)
    strayed = has_strayed(state, here.lesson, here.index)
    unanswered = bool(step.choices or step.numeric) and not response.answer
    waiting = unanswered or (bool(step.own_readings) and state.job is not None)
    solved = all(holds for holds, _ in checks) and not (waiting or (strayed and checks))
    after = replace(before, verdict=Verdict(checks, strayed, solved or earlier.solved, following))
    if solved and following:
        wanted = [*(condition.reading for condition in conditions), *step.own_readings]
        figures = {r.name: value for r in wanted if (value := _number(meter(r))) is not None}
        after = after.with_response(step.title, replace(response, done=True, figures=figures))
    return after


def _read(state: State, reading: Quantity) -> Value:
    return reading.gauge.read(state)


def _number(value: Value) -> float | None:
    return value if isinstance(value, float) else None
