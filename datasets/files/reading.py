"""Reading a table from a file's bytes, from pasted text or from a path."""

import math
import os
import warnings
from pathlib import Path

from charset_normalizer import from_bytes

from ..limits import MAX_FILE_BYTES
from ..point_set import Floats
from .archive import WorkbookError
from .colouring import saved_labels
from .columns import read_columns
from .delimited import find_separator, saved_header, split_rows, unbracketed
from .grid import gather
from .numerals import MARKS, AmbiguousDecimal
from .other_formats import refuse_other_file, refuse_other_text
from .table import Table
from .workbook import Workbook

_ZIP = b"PK\x03\x04"
#: What an `encoding` may be. A table has too few letters for its code page to be told from them.
CODE_PAGES = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "cp936": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
_USUAL = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]


def read_table(
    data: bytes | str,
    *,
    decimal: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read CSV, TSV, space-separated text or xlsx. A `str` is the table's text, not a path.

    `decimal` is "." or ",", for a file that leaves it open. `sheet` defaults to the first one
    that holds a table. `encoding` names a Windows code page other than the Western one.
    Whatever the data, the only exception is ValueError.
    """
    if decimal is not None and decimal not in MARKS:
        raise ValueError(f'The decimal mark must be "." or ",", not {decimal!r}.')
    if encoding is not None and encoding not in CODE_PAGES:
        raise ValueError(f"The encoding must be one of {', '.join(CODE_PAGES)}, not {encoding!r}.")
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(
            f"The table is larger than {MAX_FILE_BYTES >> 20} MB. "
            "Keep only the rows and columns that you need."
        )
    if not isinstance(data, str):
        refuse_other_file(data)
        if data.startswith(_ZIP):
            return _read_workbook(Workbook(data, decimal or "."), decimal, sheet)
    if sheet is not None:
        raise ValueError(f"Only a workbook has sheets, so there is no sheet “{sheet}” here.")
    return _read_text(data if isinstance(data, str) else _decoded(data, encoding), decimal)


def read_points(
    path: str | os.PathLike[str],
    x: int | str | None = None,
    y: int | str | None = None,
    decimal: str | None = None,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    sample: bool = False,
) -> Floats:
    """The (m, 2) points of a file, read as the applet reads it. Columns go by name or index.

    What the applet would say on screen, such as rows left out, comes as a warning.
    """
    with Path(path).open("rb") as file:
        table = read_table(
            file.read(MAX_FILE_BYTES + 1), decimal=decimal, sheet=sheet, encoding=encoding
        )
    # A default never repeats the column that the caller chose.
    spare = [i for i in (table.default_x, table.default_y) if not {i, table.names[i]} & {x, y}]
    picked = table.pick(spare[0] if x is None else x, spare[-1] if y is None else y, sample=sample)
    notes = list(table.notes)
    if picked.left_out:
        notes.append(f"Rows left out for a missing value: {picked.left_out:,} of {table.rows:,}.")
    if notes:
        warnings.warn(" ".join(notes), stacklevel=2)
    return picked.point_set.points


def _decoded(data: bytes, encoding: str | None) -> str:
    # Tables look like noise to a judge of prose, so no amount of it rules an encoding out.
    text = from_bytes(
        data, threshold=math.inf, cp_isolation=[encoding] if encoding else _USUAL
    ).best()
    if text is None:
        raise ValueError(
            "This file is not text in that encoding. Choose another, or save it as CSV UTF-8."
        )
    return str(text)


def _read_text(text: str, decimal: str | None) -> Table:
    # Pasted text can hold half of a surrogate pair, which no page or file could carry.
    text = text.encode(errors="replace").decode().lstrip("\ufeff").replace("\0", "")
    header = saved_header(text)
    if not header:
        refuse_other_text(text)
        text = unbracketed(text)
    separator = "," if header else find_separator(text)
    grid = gather(split_rows(text, separator), separator, header)
    labelled = header and len(grid.columns) == 4 and saved_labels(*grid.columns[2:])
    return Table(*read_columns(grid, decimal, separator, labels=3 if labelled else None))


def _read_workbook(book: Workbook, decimal: str | None, sheet: str | None) -> Table:
    if sheet is not None and sheet not in book.sheets:
        raise ValueError(f"There is no sheet “{sheet}”. Choose from {', '.join(book.sheets)}.")
    failures = []
    for name in book.sheets if sheet is None else [sheet]:
        try:
            grid = gather(book.rows(name), None)
            columns, notes = read_columns(grid, decimal, None)
            return Table(columns, notes + book.notes, book.sheets, name)
        except (AmbiguousDecimal, WorkbookError):
            raise
        except ValueError as error:
            failures.append(" ".join([f"Sheet “{name}”:", *(book.notes or [str(error)])]))
    raise ValueError(" ".join(failures[:3]) or "The workbook has no visible sheet of cells.")
