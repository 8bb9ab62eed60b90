"""What each column holds: numbers, dates or text."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import compress, repeat

import numpy as np

from ..point_set import Floats
from .cells import Cells, clipped, is_missing
from .dates import is_date, is_time_of_day, read_dates
from .grid import Grid
from .numerals import decimal_marks, is_number, read_numbers
from .writing import IN_SECONDS, unguard


@dataclass
class Column:
    """`name` is the file's own, and may be "". `values` has NaN for gaps, and is None for text."""

    name: str
    cells: Cells
    values: Floats | None = None
    is_date: bool = False
    #: What the user should know if the column is used.
    note: str = ""


def read_columns(grid: Grid, decimal: str | None, separator: str) -> list[Column]:
    named = zip(grid.names, grid.columns, strict=True)
    columns = [Column(clipped(unguard(name)), cells) for name, cells in named]
    kinds = [None if i in grid.layout.texts else _kind(c.cells) for i, c in enumerate(columns)]
    numeric = [c.cells for c, kind in zip(columns, kinds, strict=True) if kind is is_number]
    marks = repeat(decimal) if decimal else iter(decimal_marks(numeric, grid.lines, separator))
    for index, column in enumerate(columns):
        called = f"“{column.name}”" if column.name else f"column {index + 1}"
        if kinds[index] is is_number:
            column.values = read_numbers(column.cells, next(marks))
            column.is_date = column.name.endswith(IN_SECONDS)
            column.name = column.name.removesuffix(IN_SECONDS)
        elif kinds[index] is is_date:
            if is_time_of_day in kinds[index + 1 : index + 2]:
                column.note = f"The times beside {called} are not added: put both in one cell."
            try:
                column.values, column.is_date = read_dates(column.cells), True
            except ValueError as doubt:
                column.note = f"The dates in {called} cannot be used: {doubt}"
        if column.values is not None and (gaps := np.isnan(column.values)).any():
            unread = compress(zip(grid.lines, column.cells, strict=True), gaps.tobytes())
            if odd := next(((n, clipped(c, 40)) for n, c in unread if not is_missing(c)), None):
                column.note = f"Line {odd[0]} has “{odd[1]}” in {called}, which counts as missing."
            column.values = None if gaps.all() else column.values
    return columns


def _kind(cells: Cells) -> Callable[[str], bool] | None:
    """The test that at least half of the filled cells pass."""
    sample = cells.sample()
    tests = (is_number, is_date, is_time_of_day) if sample else ()
    return next((test for test in tests if 2 * sum(map(test, sample)) >= len(sample)), None)
