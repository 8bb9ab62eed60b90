"""One lesson of a pile of hand-ins: as students by steps, and as each question's answers."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import htpy as h

from pcasom.engine.wording import counted

from ...display.caching import rendered_once
from ...display.controls import button, does
from ...state.progress import Progress
from ..grade import Grade
from ..lesson import Lesson
from ..marking.pile import HandIn, Pile
from ..outline import MAX_STEPS
from ..prose import plain
from .results import mark, marked_answer, step_titles

NUMBERS = {True: "Within the tolerance", False: "Outside the tolerance"}


def _titles(pile: Pile, name: str, lesson: Lesson | None) -> list[str]:
    """The lesson's steps, and then those that only the hand-ins know, the most answered first."""
    counts = Counter(title for _, _, progress in _takers(pile, name) for title in progress.titles)
    others = (title for title, _ in counts.most_common(MAX_STEPS))
    return list(dict.fromkeys([*step_titles(lesson), *others]))


def _takers(pile: Pile, name: str) -> Iterator[tuple[int, HandIn, Progress]]:
    for index, row in enumerate(pile.rows):
        if (progress := row.course.lessons.get(name)) and progress.begun:
            yield index, row, progress


def _student(index: int, row: HandIn) -> h.Node:
    tip = f"Show this desk, from {row.sender.source}"
    return button(row.name, does("show_hand_in", row=index), "student", title=tip)


@rendered_once
def table(pile: Pile, name: str, lesson: Lesson | None) -> h.Node:
    titles = _titles(pile, name, lesson)
    progresses = {index: progress for index, _, progress in _takers(pile, name)}
    asked = sum(bool(step.choices or step.numeric) for step in lesson.steps) if lesson else 0
    heads = (h.th(scope="col")[title, _share_right(title, progresses)] for title in titles)
    return h.table[
        h.thead[h.tr[h.th(scope="col")["Student"], h.th(scope="col")["Right at first"], heads]],
        h.tbody[
            (
                h.tr[_who(pile, index, row), _cells(progresses.get(index), titles, asked)]
                for index, row in enumerate(pile.rows)
            )
        ],
    ]


def _share_right(title: str, progresses: dict[int, Progress]) -> h.Node:
    first = [progress.first_answer(title) for progress in progresses.values()]
    marks = [response.right for response in first if response.answer]
    return h.small[f"{sum(marks)} of {len(marks)} right"] if marks else None


def _who(pile: Pile, index: int, row: HandIn) -> h.Node:
    return h.th(scope="row")[
        _student(index, row),
        h.small[row.sender.name] if row.sender.name not in ("", row.name) else None,
        (h.small(".warning")[text] for text in pile.warnings.get(row, ())),
    ]


def _cells(progress: Progress | None, titles: list[str], asked: int) -> h.Node:
    if progress is None:
        return h.td(".muted", colspan=len(titles) + 1)["Not begun"]
    grade = Grade.of(progress)
    attempts = h.small[counted(grade.attempts, "attempt")] if grade.attempts > 1 else None
    total = h.td(".total")[f"{grade.right} of {max(grade.answered, asked)}", attempts]
    return [total, (_cell(progress, title) for title in titles)]


def _cell(progress: Progress, title: str) -> h.Node:
    first, grade = progress.first_answer(title), Grade.of(progress, title)
    outcome = "shown" if grade.shown else "done" if grade.done else "not done"
    remarks = [
        counted(grade.attempts, "attempt") if grade.attempts > 1 else "",
        counted(grade.hints, "hint") if grade.hints else "",
        outcome if first.answer and outcome != "done" else "",
    ]
    small = ", ".join(filter(None, remarks))
    look = None if not first.answer else "right" if first.right else "wrong"
    return h.td(class_=look)[
        marked_answer(first) if first.answer else outcome,
        h.small[small] if small else None,
    ]


@rendered_once
def side_by_side(pile: Pile, name: str, lesson: Lesson | None) -> h.Node:
    takers = list(_takers(pile, name))
    steps = {step.title: step for step in lesson.steps} if lesson else {}
    sections = []
    for title in _titles(pile, name, lesson):
        prompt = plain(steps[title].prompt) if title in steps else ""
        parts = [*_first_answers(title, takers), *_written_answers(title, prompt, takers)]
        if parts:
            sections.append(h.section[h.h3[title], parts])
    return sections or h.section["Nobody has answered a question of this lesson."]


def _first_answers(title: str, takers: list[tuple[int, HandIn, Progress]]) -> Iterator[h.Node]:
    """Choices are counted, with who chose each. Numbers are counted as right or wrong."""
    groups: dict[tuple[str, bool], list[h.Node]] = defaultdict(list)
    question = ""
    for index, row, progress in takers:
        first = progress.first_answer(title)
        if first.answer:
            question = question or first.question
            number = f" {first.answer} (it is {first.expected})" if first.expected else None
            label = NUMBERS[first.right] if number else first.answer
            groups[label, first.right].append(h.li[_student(index, row), number])
    if groups:
        yield h.p(".muted")[question]
    total = sum(map(len, groups.values()))
    for (label, right), students in sorted(groups.items(), key=lambda item: -len(item[1])):
        bar = h.i(".share", style=f"width:{100 * len(students) / total:.1f}%")
        yield h.details(".vote.right" if right else ".vote.wrong")[
            h.summary[bar, mark(right, "Right", "Wrong"), h.span[label], h.b[len(students)]],
            h.ul[students],
        ]


def _written_answers(
    title: str, prompt: str, takers: list[tuple[int, HandIn, Progress]]
) -> Iterator[h.Node]:
    written = [
        h.li[_student(index, row), (h.blockquote[note] for note in notes)]
        for index, row, progress in takers
        if (notes := list(dict.fromkeys(r.note for r in progress.responses(title) if r.note)))
    ]
    if written:
        yield [h.p(".muted")[prompt or "Written answers"], h.ul(".written")[written]]
