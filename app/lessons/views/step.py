"""The step in hand: predict, act, read why. The card shows one of the three at a time."""

from collections.abc import Iterator

import htpy as h

from ...display.controls import button, does
from ...state.course import Verdict
from ...state.progress import Response
from ...state.progress_format import LONGEST_NOTE
from ..actions.answering import LONGEST_NUMBER
from ..judging import Place
from ..lesson import LessonStep
from ..numeric import NumericQuestion
from ..prose import Prose, html
from .forms import one_field
from .results import figure, mark

STRAYED = "The data is no longer this step's. Press Reset step."
ONCE_MORE = "If the ticks do not come, press Show me again. It then uses a desk of its own."


def _text(prose: Prose, look: str = "") -> h.Node:
    return h.div(class_=["text", look])[html(prose.filled())] if prose else None


def body(here: Place, step: LessonStep, verdict: Verdict) -> Iterator[h.Node]:
    response = here.response
    if here.predicting:
        yield [_text(step.opening), _text(step.question, "question"), _choices(step)]
        yield h.p(".refusal")[STRAYED] if verdict.strayed else None
    elif response.done:
        if step.checks and not verdict.solved:  # the desk has been laid again
            yield [_text(step.task, "task"), _checklist(step, verdict)]
        yield _after_playback(_outcome(step, response))
    else:
        prediction = h.p(".muted")[response.question, " You predict: ", h.b[response.answer]]
        yield prediction if step.choices else _text(step.opening)
        yield _text(step.task, "task")
        yield _checklist(step, verdict)
        yield h.p(".refusal")[STRAYED] if verdict.strayed else None
        if step.numeric and verdict.all_hold and not verdict.strayed:
            yield _after_playback(_number_field(step.title, step.numeric))
        elif response.helped and not step.fresh:
            yield h.p(".muted")[ONCE_MORE]
        yield (_text(hint, "hint") for hint in step.hints[: response.hints])


def _after_playback(result: h.Node) -> h.Node:
    """The stylesheet holds `result` back while Learn's history is still playing."""
    skip = button("Skip to the end", {"data-go": "last"}, "small")
    return [
        h.div(".buttons.watching")[h.span(".gap")["Watch the desk…"], skip],
        h.div(".watched")[result],
    ]


def _number_field(title: str, asked: NumericQuestion) -> h.Node:
    answering = does("answer_number", step=title)
    sign = asked.reading.gauge.sign
    return [
        _text(asked.question, "question"),
        one_field(
            f"number-{asked.line}", "Your number", answering, "Answer", LONGEST_NUMBER, unit=sign
        ),
    ]


def _choices(step: LessonStep) -> h.Node:
    return h.div(".choices", role="group", aria_label="Your prediction")[
        (
            button(html(choice.text.filled(), True), does("predict", step=step.title, choice=n))
            for n, choice in enumerate(step.choices)
        )
    ]


def _checklist(step: LessonStep, verdict: Verdict) -> h.Node:
    if not step.checks:
        return None
    return h.ul(".checklist")[
        (
            h.li[
                mark(holds, "Done", "To do"),
                h.span[html(check.label.filled(), True)],
                None if value is None else h.b[figure(check.condition.reading.name, value)],
            ]
            for check, (holds, value) in zip(step.checks, verdict.checks, strict=False)
        )
    ]


def _outcome(step: LessonStep, response: Response) -> Iterator[h.Node]:
    if response.answer:
        chosen = (html(choice.text.filled(), True) for choice in step.choices if choice.right)
        right = response.expected or next(chosen, "")
        said = "You answered: " if step.numeric else "You predicted: "
        yield h.div(".verdict")[
            h.p(".muted")[response.question],
            h.p[mark(response.right, "Right", "Wrong"), h.span[said, response.answer]],
            h.p[mark(True, "Right", ""), h.span[right]] if right and not response.right else None,
        ]
    elif step.checks:
        yield h.div(".verdict")[
            h.p[mark(True, "Done", ""), "Shown." if response.helped else "Done."]
        ]
    else:
        yield _text(step.opening)
    own = step.explanation.filled(lambda r: figure(r.name, response.figures.get(r.name)))
    yield h.div(".text")[html(own)] if own else None
    if step.prompt:
        yield _text(step.prompt, "question")
        yield h.textarea(
            does("write_note", step=step.title),
            rows=3,
            maxlength=LONGEST_NOTE,
            aria_label="Your answer",
        )[response.note]


def footer(here: Place, step: LessonStep, verdict: Verdict) -> h.Node:
    response, onward = here.response, does("go_to_step", index=here.index + 1)

    def offer(label: str, verb: str, tip: str, disabled: bool = False) -> h.Node:
        return button(label, does(verb, step=step.title), "small", title=tip, disabled=disabled)

    reset = offer("Reset step", "reset_step", "Lay the desk again as this step found it")
    show = offer("Show me", "show_me", "Do the task for me")
    if here.predicting:
        return h.div(".buttons")[reset] if verdict.strayed else None
    if response.done:
        last = here.index + 1 == len(here.lesson.steps)
        offers = [show, reset] if step.checks else []
        leave = button("Finish" if last else "Continue", onward, "small primary")
    else:
        # A spent Hint keeps its place, or a second click would land on Show me.
        hint = offer("Hint", "give_hint", "A nudge", disabled=response.hints >= len(step.hints))
        offers = [hint if step.hints else None, show if step.checks else None, reset]
        leave = button("Skip", onward, "small quiet")
    return h.div(".buttons")[offers, h.span(".gap"), leave]
