"""Reading a table from a file's bytes, from pasted text or from a path."""

import math
import os
import warnings
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Unpack

from charset_normalizer import from_bytes

from ..limits import MAX_FILE_BYTES, MAX_LINES
from ..point_set import Floats
from .archive import WorkbookError
from .cells import FORMULAS, UNCALCULATED, Row
from .columns import read_columns
from .declared import read_arff, read_saved
from .delimited import find_separator, split_rows, unbracketed
from .grid import Choices, filled, gather, transposed
from .layout import Layout
from .notes import notes_on
from .numerals import MARKS, AmbiguousDecimal
from .other_formats import refuse_other_formats
from .table import Key, Table
from .workbook import Workbook

#: What an `encoding` may be. A table has too few letters for its code page to be told from them.
CODE_PAGES = {
    **{"cp1252": "Western", "cp1250": "Central European", "cp1257": "Baltic", "cp1251": "Cyrillic"},
    **{"cp1253": "Greek", "cp1254": "Turkish", "cp1255": "Hebrew", "cp1256": "Arabic"},
    **{"cp874": "Thai", "cp1258": "Vietnamese", "cp932": "Japanese"},
    **{"cp936": "Chinese, simplified", "cp950": "Chinese, traditional", "cp949": "Korean"},
}
_USUAL = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "latin_1"]
_SHEETS_TRIED, _FIRST_ROWS = 20, 30


class Reader:
    """One try at a file. Its sheets and first rows are known even if it holds no table."""

    def __init__(self, decimal: str | None, choices: Choices) -> None:
        if unknown := choices.keys() - Choices.__optional_keys__:
            raise TypeError(f"There is no argument {unknown.pop()!r}.")
        if decimal not in (None, *MARKS):
            raise ValueError(f'The decimal mark must be "." or ",", not {decimal!r}.')
        if choices.get("encoding") not in (None, *CODE_PAGES):
            raise ValueError(f"The encoding must be one of {', '.join(CODE_PAGES)}.")
        self._decimal, self._choices, self.sheet = decimal, choices, choices.get("sheet")
        self.sheets: list[str] = []
        self.first_rows: list[Row] = []

    def read(self, data: bytes | str) -> Table:
        if len(data) > MAX_FILE_BYTES:
            raise ValueError(f"The table is larger than {MAX_FILE_BYTES >> 20} MB: shorten it.")
        if not isinstance(data, str):
            refuse_other_formats(data)
            if data.startswith(b"PK\x03\x04"):
                return self._workbook(Workbook(data))
            pages = [page] if (page := self._choices.get("encoding")) else _USUAL
            # Tables look like noise to a judge of prose, so no amount of it rules an encoding out.
            if (best := from_bytes(data, threshold=math.inf, cp_isolation=pages).best()) is None:
                raise ValueError("This file is not text in that encoding. Choose another.")
            data = str(best)
        if self.sheet is not None:
            raise ValueError(f"Only a workbook has sheets, so there is no “{self.sheet}” here.")
        text = data.replace("\0", "").lstrip("\ufeff").rstrip("\r\n")
        if max(map(text.count, "\r\n")) > MAX_LINES:
            raise ValueError(f"The file has more than {MAX_LINES:,} lines. Keep those you need.")
        by_itself = self._choices.get("header") is None
        if declared := read_arff(text) or (by_itself and read_saved(text)):
            return self._table(declared[0], ",", declared[1] if by_itself else None)
        refuse_other_formats(text)
        separator = find_separator(text := unbracketed(text))
        return self._table(split_rows(text, separator), separator)

    def _workbook(self, book: Workbook) -> Table:
        self.sheets, failures = book.sheets, []
        if self.sheet not in (None, *book.sheets):
            raise ValueError(f"No sheet is “{self.sheet}”. Choose from {', '.join(book.sheets)}.")
        for name in book.sheets[:_SHEETS_TRIED] if self.sheet is None else [self.sheet]:
            self.sheet, self.first_rows = name, []
            try:
                return self._table(book.rows(name, self._decimal or "."), "")
            except (AmbiguousDecimal, WorkbookError):
                raise
            except ValueError as error:
                is_blank = any(UNCALCULATED in cells for _, cells in self.first_rows)
                failures.append(f"Sheet “{name}”: {FORMULAS if is_blank else error}")
        raise ValueError(" ".join(failures[:3]) or "The workbook has no visible sheet of cells.")

    def _table(self, rows: Iterator[Row], separator: str, layout: Layout | None = None) -> Table:
        if self._choices.get("transpose"):
            rows, layout = transposed(chain([(0, layout.names)] if layout else [], rows)), None
        self.first_rows = list(islice(rows := filled(rows), _FIRST_ROWS))
        grid = gather(chain(self.first_rows, rows), separator, self._choices, layout)
        return Table(grid, read_columns(grid, self._decimal, separator), self.sheets, self.sheet)


def read_table(
    data: bytes | str, *, decimal: str | None = None, **choices: Unpack[Choices]
) -> Table:
    """A `str` is the table's text, not a path. Whatever the data, the only error is ValueError."""
    return Reader(decimal, choices).read(data)


def read_points(
    path: str | os.PathLike[str],
    x: Key | None = None,
    y: Key | None = None,
    decimal: str | None = None,
    *,
    columns: Sequence[Key] | None = None,
    sample: bool = False,
    **choices: Unpack[Choices],
) -> Floats:
    """A file's x and y, or its `columns`: a list, or "all" for every variable. Notes are warned."""
    with Path(path).open("rb") as file:
        table = read_table(file.read(MAX_FILE_BYTES + 1), decimal=decimal, **choices)
    given = [table.index(key) for key in (x, y) if key is not None]
    if columns is None:
        spare = [index for index in (table.default_x, table.default_y) if index not in given]
        columns = [spare[0] if x is None else x, spare[-1] if y is None else y]
    elif given or (isinstance(columns, str) and columns != "all"):
        raise ValueError('Give x and y, or else columns: "all", or a list of names.')
    used = table.roles.variables if isinstance(columns, str) else list(map(table.index, columns))
    picked, notes = table.take(used, sample=sample), notes_on(table.grid, table.columns, used)
    if isinstance(columns, str) and table.roles.gappy:
        notes.append(f"Columns left out for their gaps: {table.listed(table.roles.gappy)}.")
    if picked.left_out:
        notes.append(f"Rows left out for a missing value: {picked.left_out:,} of {table.rows:,}.")
    if notes:
        warnings.warn(" ".join(notes), stacklevel=2)
    return picked.point_set.points
