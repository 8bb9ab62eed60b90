"""The pile as CSV: marks with one row a student, and answers with one row a step."""

from collections.abc import Iterator
from dataclasses import astuple

from pcasom.datasets import csv_text

from ...state.progress import Progress
from ..grade import Grade
from .pile import HandIn, Pile

WHO = ("name or ID", "course site name", "course site number")
#: In the order of Grade's fields.
MARKS = ("right at first", "answered", "steps done", "steps shown", "hints", "attempts")
STEP = ("lesson", "step", "attempt", "question", "answer", "right", "expected")
HELP = ("done", "shown", "hints", "written answer")


def _who(row: HandIn) -> list[str]:
    return [row.name, row.sender.name, row.sender.number]


def _marks(progress: Progress | None) -> tuple[int | None, ...]:
    return astuple(Grade.of(progress)) if progress else (None,) * len(MARKS)


def marks_csv(pile: Pile) -> str:
    """A lesson that a student has not begun has empty cells."""
    lessons = pile.lesson_titles
    header = [*WHO, *(f"{name}: {mark}" for name in lessons for mark in MARKS), "file", "warnings"]
    rows = (
        [
            *_who(row),
            *(mark for name in lessons for mark in _marks(begun.get(name))),
            row.sender.source,
            "; ".join(pile.warnings.get(row, ())),
        ]
        for row in pile.rows
        for begun in [row.course.begun]
    )
    return csv_text(header, rows)


def answers_csv(pile: Pile) -> str:
    rows = ([*_who(row), *cells] for row in pile.rows for cells in _answers(row))
    return csv_text([*WHO, *STEP, *HELP], rows)


def _answers(row: HandIn) -> Iterator[list[object]]:
    for name, progress in row.course.begun.items():
        for number, attempt in enumerate(progress.attempts, 1):
            for title, r in attempt.steps.items():
                answer = [r.question, r.answer, int(r.right) if r.answer else None, r.expected]
                yield [name, title, number, *answer, int(r.done), int(r.helped), r.hints, r.note]
