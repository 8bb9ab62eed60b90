"""The card beside the desk: predict, act, read why. It shows one of the three at a time."""

from collections.abc import Iterator

import htpy as h

from ...display.controls import button, does, icon_button
from ...state.course import LONGEST_NOTE, Progress, Response, Verdict
from ...views.region import view
from .. import bookmarks
from ..judging import Place
from ..lesson import Lesson, LessonStep
from ..lesson_state import LessonState
from ..prose import Prose, html
from .results import figure, mark, results, tally

STRAYED = "The data is no longer this step's. Press Reset step."
ONCE_MORE = "If the ticks do not come, press Show me again. It then uses a desk of its own."
OTHER_ANSWERS = "This browser is keeping other answers, and not these."
MISSING = "This applet does not have that lesson. These are the answers that came with the scene."


@view
def lesson(state: LessonState) -> h.Node:
    taken, here = state.course, state.place
    if not taken.open:
        return None
    progress = taken.lessons[taken.current]
    if here is None:
        return _frame(progress.title, h.p[MISSING], _summary(None, progress))
    if here.step is None:
        return _frame(here.lesson.title, _trail(here), _offer(state, here), _ending(state, here))
    return _frame(
        here.lesson.title,
        _trail(here),
        _offer(state, here),
        h.h3[here.step.title],
        h.div(".lesson-body", aria_live="polite")[_body(here, here.step, taken.verdict)],
        _footer(here, here.step, taken.verdict),
    )


def _offer(state: LessonState, here: Place) -> h.Node:
    if bookmarks.on_offer(state, here.lesson.name) is None:
        return None
    begun = bool(here.progress.steps)
    return h.div(".buttons.hint")[
        h.span[OTHER_ANSWERS if begun else "This browser has earlier answers."],
        button("Go on from them", does("take_up_lesson"), "small"),
        button("Keep these instead", does("keep_answers"), "small") if begun else None,
    ]


def _frame(title: str, *body: h.Node) -> h.Node:
    close = icon_button("close", "Leave the lesson", does("close_lesson"))
    return h.section(".card.lesson", aria_label="Lesson")[
        h.div(".card-head")[h.h2[title], close], body
    ]


def _text(prose: Prose, look: str = "") -> h.Node:
    return h.div(class_=["text", look])[html(prose.filled())] if prose else None


def _trail(here: Place) -> h.Node:
    steps = here.lesson.steps
    labels = [f"Lesson step {number}: {step.title}" for number, step in enumerate(steps, 1)]
    done = [*(here.progress.response(step.title).done for step in steps), False]
    return h.nav(".trail", aria_label="Steps of the lesson")[
        (
            button(
                None,
                does("go_to_step", index=index),
                "done" * done[index],
                aria_label=label + ", done" * done[index],
                title=label,
                aria_current="step" if index == here.index else None,
            )
            for index, label in enumerate([*labels, "Results"])
        )
    ]


def _body(here: Place, step: LessonStep, verdict: Verdict) -> Iterator[h.Node]:
    response = here.response
    if here.predicting:
        yield [_text(step.opening), _text(step.question, "question"), _choices(step)]
        yield h.p(".refusal")[STRAYED] if verdict.strayed else None
    elif response.done:
        if step.checks and not verdict.solved:  # the desk has been laid again
            yield [_text(step.task, "task"), _checklist(step, verdict)]
        yield _outcome(step, response)
    else:
        prediction = h.p(".muted")[response.question, " You predict: ", h.b[response.answer]]
        yield prediction if step.choices else _text(step.opening)
        yield _text(step.task, "task")
        yield _checklist(step, verdict)
        yield h.p(".refusal")[STRAYED] if verdict.strayed else None
        yield h.p(".muted")[ONCE_MORE] if response.helped and not step.fresh else None
        yield (_text(hint, "hint") for hint in step.hints[: response.hints])


def _choices(step: LessonStep) -> h.Node:
    return h.div(".choices", role="group", aria_label="Your prediction")[
        (
            button(html(choice.text.filled(), True), does("predict", step=step.title, choice=n))
            for n, choice in enumerate(step.choices)
        )
    ]


def _checklist(step: LessonStep, verdict: Verdict) -> h.Node:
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
        right = next((choice.text for choice in step.choices if choice.right), None)
        yield h.div(".verdict")[
            h.p(".muted")[response.question],
            h.p[mark(response.right, "Right", "Wrong"), h.span["You predicted: ", response.answer]],
            h.p[mark(True, "Right", ""), h.span[html(right.filled(), True)]]
            if right and not response.right
            else None,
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


def _footer(here: Place, step: LessonStep, verdict: Verdict) -> h.Node:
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
        offers = [hint if step.hints else None, show, reset]
        leave = button("Skip", onward, "small quiet")
    return h.div(".buttons")[offers, h.span(".gap"), leave]


def _summary(lesson: Lesson | None, progress: Progress) -> h.Node:
    return [h.p("#lesson-tally")[tally(lesson, progress)], results(lesson, progress)]


def _ending(state: LessonState, here: Place) -> h.Node:
    names = list(state.library.lessons)
    following = names[names.index(here.lesson.name) + 1 :]
    return [
        h.h3["Results"],
        h.p["To hand in, send the link. It holds your answers and your desk."],
        h.div(".buttons")[
            button("Hand in", does("open_dialog", name="hand_in"), "small primary"),
            button("Next lesson", does("open_lesson", name=following[0]), "small")
            if following and not state.embedding.locked
            else None,
        ],
        _summary(here.lesson, here.progress),
        h.details[
            h.summary(".muted")["Start again…"],
            button("Clear this lesson's answers", does("restart_lesson"), "small"),
        ],
    ]
