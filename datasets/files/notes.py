"""What the user should know of the way a table was read, in as few sentences as will do."""

from collections.abc import Collection, Iterable
from itertools import groupby

from .cells import FORMULAS, UNCALCULATED, clipped
from .columns import Column
from .grid import Aside, Grid
from .layout import is_comment, is_value

_FEW_ROWS = 12


def notes_on(grid: Grid, columns: list[Column], used: Collection[int]) -> list[str]:
    """The doubts, and the lines left out unless they are plainly titles and remarks."""
    rows = (row for why, row in grid.aside.values() if why in (Aside.ABOVE, Aside.SUMMARY))
    filled = ([*filter(None, row)] for row in rows if not is_comment(row[0]))
    least = len(used) if grid.layout.names else 2  # words that could have been the header
    matters = any(len(row) >= least or any(map(is_value, row)) for row in filled)
    return doubts_on(grid, columns, used) + [f"Left out: {'; '.join(set_aside(grid))}."] * matters


def doubts_on(grid: Grid, columns: list[Column], used: Collection[int]) -> list[str]:
    concerned = [*(columns[i] for i in sorted(used)), *(c for c in columns if c.values is None)]
    notes = [column.note for column in concerned if column.note]
    notes = [f"{notes[0]} {len(notes)} columns have odd cells."] if len(notes) > 1 else notes
    notes += [FORMULAS] * any(column.cells.contains(UNCALCULATED) for column in columns)
    if not grid.layout.is_saved and sum(is_value(columns[i].name) for i in used) > 1:
        notes.append(f"The numbers on line {max(grid.layout.header, default=1)} name the columns.")
    if not grid.layout.names and all(c.cells[0] == str(i) for i, c in enumerate(columns)):
        notes.append(f"Line {grid.lines[0]} is read as a point, though it could be the header.")
    if len(used) > 3 and len(grid.lines) < min(_FEW_ROWS, len(used)) and columns[0].values is None:
        notes.append("If each column is a point, swap rows and columns (transpose the table).")
    return notes


def set_aside(grid: Grid) -> Iterable[str]:
    """A phrase for each reason, such as "lines 33–34 (summary: “Mean”, “SD”)"."""
    for reason in Aside:
        if rows := {line: row for line, (why, row) in grid.aside.items() if why is reason}:
            labels = [f"“{clipped(next(filter(None, row), ''), 20)}”" for row in rows.values()]
            named = f": {', '.join(labels[:4])}" if reason is Aside.SUMMARY else ""
            spans = line_spans(rows)
            listed = ", ".join(spans[:5]) + " and others" * (len(spans) > 5)
            yield f"line{'s' * (len(rows) > 1)} {listed} ({reason}{named})"


def line_spans(lines: Iterable[int]) -> list[str]:
    runs = (list(run) for _, run in groupby(enumerate(sorted(lines)), lambda p: p[1] - p[0]))
    return ["–".join(dict.fromkeys((str(run[0][1]), str(run[-1][1])))) for run in runs]
