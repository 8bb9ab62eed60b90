"""What a student answered and achieved, drawn from the stored progress alone."""

import htpy as h

from pcasom.engine.wording import counted

from ...display import figures
from ...state.course import Progress, Response
from ..gauges import GAUGES
from ..lesson import Lesson, LessonStep


def figure(name: str, value: float | None) -> str:
    unit = GAUGES[name].unit if name in GAUGES else ""
    if value is None or unit == "%":
        return figures.percent(value)
    if unit == "count" or 1000 <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return figures.number(round(value, 4) if unit == "°" else value) + unit


def mark(good: bool, yes: str, no: str) -> h.Node:
    """A tick or a cross, with words for a screen reader."""
    look, label, sign = (".mark.good", yes, "✓") if good else (".mark.bad", no, "✗")
    return h.span(look, role="img", aria_label=label)[sign]


def tally(lesson: Lesson | None, progress: Progress) -> str:
    responses = progress.steps.values()
    answered = [response.right for response in responses if response.answer]
    titles = [step.title for step in lesson.steps] if lesson else list(progress.steps)
    done, shown = sum(progress.response(t).done for t in titles), sum(r.helped for r in responses)
    parts = [
        f"{done} of {counted(len(titles), 'step')} done"
        if lesson
        else f"{counted(done, 'step')} done",
        f"{shown} by Show me" if shown else "",
        f"{sum(answered)} of {counted(len(answered), 'prediction')} right" if answered else "",
    ]
    return ", ".join(filter(None, parts)) + "."


def results(lesson: Lesson | None, progress: Progress) -> h.Node:
    """Steps that the lesson no longer has come last."""
    steps: dict[str, LessonStep | None] = (
        {step.title: step for step in lesson.steps} if lesson else {}
    )
    steps |= {title: None for title in progress.steps if title not in steps}
    return h.ol(".results")[
        (
            _row(title, progress.response(title), bool(lesson and not step))
            for title, step in steps.items()
        )
    ]


def _row(title: str, response: Response, removed: bool) -> h.Node:
    outcome = [
        "shown" if response.helped else "done" if response.done else "not done",
        counted(response.hints, "hint") if response.hints else "",
        "no longer in the lesson" if removed else "",
    ]
    achieved = "; ".join(
        f"{GAUGES[name].label if name in GAUGES else name}: {figure(name, value)}"
        for name, value in response.figures.items()
    )
    return h.li[
        h.p[h.b[title], " ", h.span(".muted")[", ".join(filter(None, outcome))]],
        h.p(".muted")[response.question] if response.question else None,
        h.p[mark(response.right, "Right", "Wrong"), response.answer] if response.answer else None,
        h.p(".muted")[achieved] if achieved else None,
        h.blockquote[response.note] if response.note else None,
    ]
