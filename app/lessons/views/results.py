"""What a student answered and achieved, drawn from the stored progress alone."""

import htpy as h

from pcasom.engine.wording import counted

from ...display import figures
from ...state.progress import Progress, Response
from ..gauges import GAUGES
from ..grade import Grade
from ..lesson import Lesson


def figure(name: str, value: float | None) -> str:
    unit = GAUGES[name].unit if name in GAUGES else ""
    if value is None or unit == "%":
        return figures.percent(value)
    if unit == "count" or 1000 <= abs(value) < 1e9:
        return f"{value:,.0f}"
    return figures.number(round(value, 2) if unit == "°" else value) + unit


def mark(good: bool, yes: str, no: str) -> h.Node:
    """A tick or a cross, with words for a screen reader."""
    look, label, sign = (".mark.good", yes, "✓") if good else (".mark.bad", no, "✗")
    return h.span(look, role="img", aria_label=label)[sign]


def step_titles(lesson: Lesson | None, *progresses: Progress) -> list[str]:
    """The lesson's steps, and after them any others that have been answered."""
    titles = [step.title for step in lesson.steps] if lesson else []
    return list(dict.fromkeys([*titles, *(t for progress in progresses for t in progress.titles)]))


def tally(lesson: Lesson | None, progress: Progress) -> str:
    """The attempt in hand and, if it is not the first, how the first answers went."""
    responses = progress.steps.values()
    answered = [response.right for response in responses if response.answer]
    titles = [step.title for step in lesson.steps] if lesson else list(progress.steps)
    done, shown = sum(progress.response(t).done for t in titles), sum(r.helped for r in responses)
    noun = "answer" if any(response.expected for response in responses) else "prediction"
    steps = f"{done} of {counted(len(titles), 'step')}" if lesson else counted(done, "step")
    parts = [
        f"{steps} done",
        f"{shown} by Show me" if shown else "",
        f"{sum(answered)} of {counted(len(answered), noun)} right" if answered else "",
    ]
    latest = ", ".join(filter(None, parts)) + "."
    if len(progress.attempts) == 1:
        return latest
    first = Grade.of(progress)
    at_first = f"First answers: {first.right} of {first.answered} right."
    return f"Attempt {first.attempts}: {latest} {at_first}"


def answers(lesson: Lesson | None, progress: Progress, heading: h.Node = None) -> h.Node:
    """The tally, which opens into the results."""
    return h.details[h.summary[heading, tally(lesson, progress)], results(lesson, progress)]


def results(lesson: Lesson | None, progress: Progress) -> h.Node:
    known = step_titles(lesson)
    return h.ol(".results")[
        (
            _row(title, progress, removed=bool(lesson) and title not in known)
            for title in step_titles(lesson, progress)
        )
    ]


def marked_answer(response: Response) -> h.Node:
    expected = f" (it is {response.expected})" if response.expected and not response.right else ""
    return [mark(response.right, "Right", "Wrong"), response.answer, expected]


def _row(title: str, progress: Progress, removed: bool) -> h.Node:
    latest = progress.response(title)
    question = next((r.question for r in progress.responses(title) if r.question), None)
    notes = [_outcome(latest), "no longer in the lesson" * removed]
    return h.li[
        h.p[h.b[title], " ", h.span(".muted")[", ".join(filter(None, notes))]],
        h.p(".muted")[question] if question else None,
        _response(latest),
        (
            h.div(".earlier")[
                h.p(".muted")[f"Attempt {number}: {_outcome(attempt.steps[title])}"],
                _response(attempt.steps[title]),
            ]
            for number, attempt in enumerate(progress.attempts[:-1], 1)
            if title in attempt.steps
        ),
    ]


def _outcome(response: Response) -> str:
    outcome = "shown" if response.helped else "done" if response.done else "not done"
    return f"{outcome}, {counted(response.hints, 'hint')}" if response.hints else outcome


def _response(response: Response) -> h.Node:
    achieved = "; ".join(
        f"{GAUGES[name].label if name in GAUGES else name}: {figure(name, value)}"
        for name, value in response.figures.items()
    )
    return [
        h.p[marked_answer(response)] if response.answer else None,
        h.p(".muted")[achieved] if achieved else None,
        h.blockquote[response.note] if response.note else None,
    ]
