"""A class's answers as a table for a spreadsheet."""

from pcasom.datasets import csv_text

from . import lines
from .activities import LayALine, Question
from .class_state import Lecturer


def table(lecturer: Lecturer) -> str:
    """One row a student, and one column for each question or line."""
    register, present = lecturer.register, lecturer.present
    header = ["student", "name", "points"]
    rows: dict[int, list[object]] = {e.number: [e.number, e.name, e.points] for e in present}
    for number in range(1, lecturer.orders.activity + 1):
        activity = register.activity(number)
        if not isinstance(activity, Question | LayALine):
            continue
        title = activity.text if isinstance(activity, Question) else "FVU of the line"
        header.append(f"{len(header) - 2}. {title}")
        for entry in register.entries(number):
            cell: object = entry.answer
            if entry.answer and isinstance(activity, LayALine):
                cell = lines.fvu(activity, lines.Line.from_text(entry.answer))
            rows.get(entry.number, []).append(cell)
    return csv_text(header, rows.values())
