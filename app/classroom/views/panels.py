"""The lecturer's controls for each kind of activity."""

from collections import Counter
from statistics import median

import htpy as h

from pcasom.engine import wording

from ...display.controls import button, does, number
from ...display.figures import percent
from .. import lines, one_desk
from ..actions.setting import MOST_POINTS_EACH, lesson_question
from ..activities import ANSWERS, BEST, HIDDEN, LayALine, OneDesk, Question, SentScene
from ..class_state import ClassState, Lecturer

MOST_BARS = 12


def _tally(done: int, lecturer: Lecturer, verb: str) -> h.Node:
    everyone = len(lecturer.present)
    return h.div(".tally")[
        h.p("#class-tally")[h.b[f"{done:,}"], f" of {everyone:,} {verb}"],
        h.progress(value=done, max=max(everyone, 1), aria_hidden="true"),
    ]


def desk(state: ClassState, lecturer: Lecturer) -> h.Node:
    allowance = lecturer.orders.allowance
    each = number("Points each", allowance, does("set_allowance"), min=1, max=MOST_POINTS_EACH)
    if not (isinstance(lecturer.activity, OneDesk) and one_desk.has_room(state)):
        return [
            h.p["Each student's clicks land on your desk, and your methods follow the cloud."],
            h.div(".buttons")[button("Collect points", does("collect_points"), "primary"), each],
        ]
    away = lecturer.register.count_off_desk()
    return [
        _tally(sum(e.points > 0 for e in lecturer.present), lecturer, "have drawn"),
        h.div(".buttons")[
            each,
            button("New round", does("start_round"), "small", title="Clear the desk, and refill"),
            button(f"Bring back {wording.counted(away, 'point')}", does("recall_points"), "small")
            if away
            else None,
        ],
    ]


def ask(state: ClassState, lecturer: Lecturer) -> h.Node:
    question, offered = lecturer.activity, lesson_question(state)
    asking = isinstance(question, Question) and not lecturer.orders.revealed
    is_new = offered and not (isinstance(question, Question) and question.text == offered.text)
    look = "small" if asking else "small primary"
    return [
        _votes(lecturer, question) if isinstance(question, Question) else None,
        None
        if isinstance(question, Question) or offered
        else h.p["Type a question, or open a lesson to ask one of its steps."],
        h.div(".buttons")[
            button("Reveal", does("reveal", stage=ANSWERS), "small primary") if asking else None,
            button("Ask this step", does("ask_step"), look) if is_new else None,
            button(
                "Type a question",
                does("open_class_dialog", name="question"),
                "small" if is_new else look,
            ),
        ],
    ]


def _votes(lecturer: Lecturer, question: Question) -> h.Node:
    answers, shown = lecturer.answers, lecturer.orders.revealed
    counts = Counter(answers if question.choices else map(str.casefold, answers))
    if question.choices:
        rows = [(choice, counts[choice]) for choice in question.choices]
    else:
        spelt = {answer.casefold(): answer for answer in reversed(answers)}
        rows = [(spelt[answer], count) for answer, count in counts.most_common(MOST_BARS * shown)]
        if shown and (rest := len(answers) - sum(count for _, count in rows)):
            rows.append(("Other answers", rest))
    return [
        h.p(".question")[question.text],
        h.ul(".votes", aria_label="Votes")[
            (
                h.li(
                    class_="right" if shown and text in question.right else None,
                    style=f"--share:{count / max(len(answers), 1):.0%}" if shown else None,
                )[h.span[text], h.b[f"{count:,}"] if shown else None]
                for text, count in rows
            )
        ],
        _tally(len(answers), lecturer, "have answered"),
    ]


def line(state: ClassState, lecturer: Lecturer) -> h.Node:
    cloud, stage = lecturer.activity, lecturer.orders.revealed
    if not isinstance(cloud, LayALine):
        return [
            h.p["Everyone lays their own line on the cloud that is on your desk."],
            h.div(".buttons")[button("Ask for lines", does("ask_for_lines"), "primary")],
        ]
    tally = _tally(len(lecturer.answers), lecturer, "have laid a line")
    if stage < BEST:
        label = "Reveal the lines" if stage == HIDDEN else "Reveal PCA's"
        return [tally, h.div(".buttons")[button(label, does("reveal", stage=stage + 1), "primary")]]
    laid = [lines.fvu(cloud, lines.Line.from_text(answer)) for answer in lecturer.answers]
    figures = {"PCA": lines.fvu(cloud, lines.best(cloud))}
    figures |= {"Nearest line": min(laid), "Median line": median(laid)} if laid else {}
    return [
        tally,
        h.dl[((h.dt[f"{name}, FVU"], h.dd[percent(value)]) for name, value in figures.items())],
        h.div(".buttons")[
            button("Back to my desk", does("show_class_panel", kind="desk"), "small"),
            button("Ask again", does("ask_for_lines"), "small"),
        ],
    ]


def send(state: ClassState, lecturer: Lecturer) -> h.Node:
    sent = isinstance(lecturer.activity, SentScene)
    return [
        h.p[
            "The class is exploring the scene that you sent."
            if sent
            else "Put your scene on every phone to explore. Undo brings a student's own work back."
        ],
        h.div(".buttons")[button("Send my scene", does("send_scene"), "primary")],
    ]


#: Each kind of activity's label, and its controls.
PANELS = {
    OneDesk.kind: ("One desk", desk),
    Question.kind: ("Ask", ask),
    LayALine.kind: ("Lines", line),
    SentScene.kind: ("Send", send),
}
