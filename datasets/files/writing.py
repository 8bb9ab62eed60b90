"""CSV exports, in which users' text stays text in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

import numpy as np

from ..point_set import Floats, PointSet

COLOUR_COLUMN = "colour"
NAME_COLUMN = "name"
#: Ends the name of a column that holds dates as numbers.
IN_SECONDS = " (s since 1970)"
_MAX_REPEATED_BYTES = 48

# A spreadsheet set to another language starts a new cell at a semicolon or a tab, even within
# quotes. The apostrophe is guarded too, so that guarding can be undone exactly.
_CELL_START = r"(^|[;\t\r\n])"
_FORMULA_AHEAD = r"""(?=[ "]*[-=+@'\t\r])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA_AHEAD)
_GUARDED = re.compile(_CELL_START + "'" + _FORMULA_AHEAD)


def guard(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run as a formula."""
    return _UNGUARDED.sub(r"\1'", text)


def unguard(text: str) -> str:
    return _GUARDED.sub(r"\1", text)


def csv_text(header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    """CSV with every string guarded. Pass numbers as numbers; None gives an empty cell.

    Text beyond ASCII starts with a byte-order mark, without which Excel garbles UTF-8.
    """
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(map(guard, header))
    writer.writerows([guard(c) if isinstance(c, str) else c for c in row] for row in rows)
    text = out.getvalue()
    return text if text.isascii() else "\ufeff" + text


def write_points(point_set: PointSet) -> str:
    """Save data: any row's name, its variables, its colour's number and any label of that."""
    header = [*point_set.names, COLOUR_COLUMN]
    if point_set.variables > 2 or point_set.row_names:
        # With a capital, a variable cannot be taken for one of the file's own columns.
        header[:-1] = (n.title() if n in (NAME_COLUMN, COLOUR_COLUMN) else n for n in header[:-1])
    colours = point_set.colours.tolist()
    columns = [*point_set.points.T.tolist(), colours]
    for index in point_set.dates:
        if dates := _as_dates(point_set.points[:, index]):
            columns[index] = dates
        else:
            header[index] += IN_SECONDS
    if point_set.colour_name or point_set.colour_labels:
        header.append(point_set.colour_name)
        columns.append(list(_row_labels(colours, point_set.colour_labels)))
    if point_set.row_names:
        header.insert(0, NAME_COLUMN)
        columns.insert(0, point_set.row_names)
    return csv_text(header, zip(*columns, strict=True))


def _as_dates(seconds: Floats) -> list[str] | None:
    """Dates as a spreadsheet takes them, if they will read back exactly."""
    if (seconds % 1).any() or not ((seconds > -3e10) & (seconds < 2.5e11)).all():
        return None
    moments = seconds.astype(np.int64).astype("M8[s]")
    written = np.datetime_as_string(moments, "s" if (seconds % 86400).any() else "D")
    return [moment.replace("T", " ") for moment in written.tolist()]


def _row_labels(colours: list[int], labels: tuple[str, ...]) -> Iterator[str]:
    """A long label is written only once, so that a full desk fits a file that can be reopened."""
    pending = dict(enumerate(labels))
    long = {i for i in pending if len(csv_text([labels[i]], []).encode()) > _MAX_REPEATED_BYTES}
    for colour in colours:
        yield pending.pop(colour, "") if colour in long else pending.get(colour, "")
