"""What each column holds: numbers, dates, row numbers or text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress

import numpy as np

from ..point_set import Floats
from .cells import Cells, clipped, is_missing
from .dates import DATE_UNIT, AmbiguousDatesError, is_date, is_time_of_day, read_dates
from .grid import Grid
from .numerals import decimal_marks, is_number, read_numbers, workbook_mark
from .writing import unguard

_INDEX_NAME = re.compile(
    r"(?i:|#|№|no\.?|nr\.?|idx|index|level_0|obs|row ?(names?)?|unnamed: \d+|\.\.\.1|(.*[ _.])?id)"
    r"|.*[a-z]I[Dd]"
)
_AXIS_NAME = re.compile(
    r"(x\d?|t|time|year|month|week|day|hour|minute|second|age|step|epoch)s?\b", re.IGNORECASE
)


@dataclass(frozen=True)
class Column:
    """`name` is the file's own, and may be "". `values` has NaN for gaps, and is None for text."""

    name: str
    cells: Cells
    values: Floats | None = None


def read_columns(
    grid: Grid, decimal: str | None, separator: str | None, labels: int | None = None
) -> tuple[list[Column], list[str]]:
    """The columns, and the grid's notes with one more for each column not read whole.

    The column `labels` is text, whatever it looks like.
    """
    samples = [[] if i == labels else cells.sample() for i, cells in enumerate(grid.columns)]
    numeric = [i for i, sample in enumerate(samples) if _mostly(is_number, sample)]
    found = _marks([grid.columns[i] for i in numeric], grid, decimal, separator)
    marks = dict(zip(numeric, found, strict=True))
    columns, notes = [], []
    for index, cells in enumerate(grid.columns):
        name, values = clipped(unguard(grid.names[index])), None
        called = f"“{name}”" if name else f"column {index + 1}"
        if index in marks:
            values = read_numbers(cells, marks[index])
        elif _mostly(is_date, samples[index]):
            try:
                values = read_dates(cells)
                name = clipped(f"{name or 'date'} ({DATE_UNIT})")
                if any(_mostly(is_time_of_day, after) for after in samples[index + 1 : index + 2]):
                    notes.append(
                        f"The times beside {called} are not added to its dates. "
                        "To use them, write both in one cell, like 2024-01-31T09:30."
                    )
            except AmbiguousDatesError as error:
                notes.append(f"The dates in {called} cannot be used: {error}")
        if values is not None and (row := _first_unread(cells, values)) is not None:
            notes.append(
                f"Line {grid.lines[row]} has “{clipped(cells[row])}” in {called}. "
                "Cells that cannot be read count as missing."
            )
        usable = values is not None and not np.isnan(values).all()
        columns.append(Column(name, cells, values if usable else None))
    return columns, notes + grid.notes


def is_row_index(columns: list[Column], index: int) -> bool:
    """Whether a column only tells rows apart: by its name, or by counting them from 0 or 1."""
    name, values = columns[index].name, columns[index].values
    if values is None:
        return False
    values = values[~np.isnan(values)]
    if (values % 1 != 0).any():
        return False
    has_header = any(column.name for column in columns)
    if has_header and (name or index == 0) and _INDEX_NAME.fullmatch(name):
        return not name or len(np.unique(values)) == len(values)
    counts = len(values) > 2 and values[0] in (0, 1) and bool((np.diff(values) == 1).all())
    # R calls an unnamed index X once it has read it back.
    from_r = name == "X" and all(column.name != "Y" for column in columns)
    return index == 0 and counts and (from_r or not _AXIS_NAME.match(name))


def _mostly(test: Callable[[str], bool], sample: list[str]) -> bool:
    return bool(sample) and 2 * sum(map(test, sample)) >= len(sample)


def _marks(
    columns: list[Cells], grid: Grid, decimal: str | None, separator: str | None
) -> list[str]:
    if decimal:
        return [decimal] * len(columns)
    if separator is None:
        return [workbook_mark(cells, grid.lines) for cells in columns]
    # Spreadsheets that write 1.234 for a thousand separate cells by semicolons or tabs.
    return decimal_marks(columns, grid.lines, plain_point=separator in ", ")


def _first_unread(cells: Cells, values: Floats) -> int | None:
    gaps = np.isnan(values)
    if not gaps.any():
        return None
    rows = compress(enumerate(cells), gaps.tobytes())
    return next((row for row, cell in rows if not is_missing(cell)), None)
