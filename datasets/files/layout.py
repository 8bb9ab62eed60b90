"""Where a table starts among titles and comments, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

from .cells import Row, is_missing
from .dates import is_date
from .numerals import is_number

SPACES = " "
HEAD_ROWS = 200
_MAX_PREAMBLE_DATA = 10

_COMMENT = re.compile(r"\s*(#+|%+|//)(\s|$)")
_HASH = re.compile(r"^#+\s*(?!of |\s|#|$)")
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_UNIT = re.compile(
    rf"{_BRACKETED.pattern}|[%°$€£].?|units?"
    r"|([kcmµμnM]?([mgslLVANWJK]|Hz|Pa|mol)|h|min|in|ft|lb)[²³23]?(/.+)?"
)
_YEAR = re.compile(r"(19|20)\d\d")


@dataclass(frozen=True)
class Layout:
    """`names` is empty where there is no header. The data begins on line `start`.

    `doubt` tells the user of another way in which the first rows could be meant.
    """

    names: list[str]
    start: int
    width: int
    doubt: str = ""


def is_comment(first_cell: str) -> bool:
    return _COMMENT.match(first_cell) is not None


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def preamble_length(head: list[Row]) -> int:
    """How many rows come before the real header, where they hold a small table of their own.

    Weather services and instruments give a station's position or settings that way.
    """
    survey = _Survey(head)
    above = survey.data[: min(_MAX_PREAMBLE_DATA, (len(survey.data) - 1) // 2) + 1]
    for before, after in reversed(list(pairwise(above))):
        for row in range(before + 1, after):
            line, cells = head[row]
            set_apart = line > head[row - 1][0] + 1 or len(head[before][1]) != survey.width
            is_header = survey.has_words(row) and not survey.has_numbers(row)
            is_new = not is_comment(cells[0]) and all(cells != other for _, other in head[:row])
            if set_apart and is_header and is_new and len(set(filter(None, cells))) >= 2:
                return row
    return 0


def find_layout(head: list[Row], separator: str | None) -> Layout:
    """Judge by the first rows, stripped and none of them empty. A workbook has no separator."""
    survey = _Survey(head)
    first, width = survey.first_whole_row(), survey.width
    line, cells = head[first]
    if _numbers_are_names(cells, [head[i][1] for i in survey.data if i > first]):
        return Layout(cells, line + 1, max(width, len(cells)))

    # A header has words over the numbers. One with numbers of its own, or behind a comment
    # mark, is second best: it may be a damaged row or a remark.
    worded = {
        i: _split_names(head[i][1], separator, width)
        for i in range(first)
        if survey.has_words(i) and sum(map(bool, head[i][1])) >= min(2, len(survey.numeric))
    }
    plain = [i for i in worded if not (is_comment(head[i][1][0]) or survey.has_numbers(i))]
    candidates = plain or [i for i, names in worded.items() if len(names) == width]
    if not candidates:
        while first and not survey.has_words(first - 1):
            # A row with gaps is still data, and a workbook stores no gaps at a row's end.
            cut_short = separator is None and survey.has_numbers(first - 1)
            if len(head[first - 1][1]) != width and not cut_short:
                break
            first -= 1
        return Layout([], head[first][0], width, _doubt_without_header(head[first:]))

    last = candidates[-1]
    names, start = worded[last], head[last][0] + 1
    if last - 1 in plain and head[last - 1][0] + 1 == head[last][0]:
        above = worded[last - 1]
        units = names + [""] * (len(above) - len(names)) if separator is None else names
        if _are_units(units, above):
            names = [_with_unit(name, unit) for name, unit in zip(above, units, strict=True)]
        elif len(above) == len(set(filter(None, above))) == len(names) > len(set(names)):
            names, start = above, start - 1  # "absent, absent" is a row, not a header
    body = [cells for line, cells in head if line >= start and not is_comment(cells[0])]
    names = _aligned(names, body, separator, width)
    doubt = (
        f"Line {head[last][0]} does not have one word for each column, so it is read as a title. "
        "If it is the header, put quotation marks round names and labels that hold a space."
    )
    return Layout(names, start, max(width, len(names)), "" if names else doubt)


class _Survey:
    """Which of the first rows are data, how wide they are, and which columns hold numbers."""

    def __init__(self, head: list[Row]) -> None:
        self._rows = [cells for _, cells in head]
        self._values = [
            set() if is_comment(cells[0]) else {i for i, cell in enumerate(cells) if is_value(cell)}
            for cells in self._rows
        ]
        needed = min(2, max(map(len, self._values), default=0))
        if not needed:
            raise ValueError(
                "There are no rows of numbers. Each point needs a row with x and y, "
                "and units such as kg belong in the header, not in the cells."
            )
        self.data = [row for row, found in enumerate(self._values) if len(found) >= needed]
        counts = Counter(column for row in self.data for column in self._values[row])
        self.numeric = {i for i, n in counts.items() if 2 * n > len(self.data)} or set(counts)
        # On a tie the narrower rows win, so that a row with a stray separator is noticed.
        self.width = mode(sorted(len(self._rows[row]) for row in self.data))

    def has_numbers(self, row: int) -> bool:
        return bool(self._values[row] & self.numeric)

    def has_words(self, row: int) -> bool:
        cells = self._rows[row]
        others = self.numeric - self._values[row]
        return any(i < len(cells) and not is_missing(cells[i]) for i in others)

    def first_whole_row(self) -> int:
        return next((row for row in self.data if not self.has_words(row)), self.data[0])


def _numbers_are_names(cells: list[str], below: list[list[str]]) -> bool:
    """pandas names columns 0, 1, 2 after an unnamed index; statistics offices name them by year."""
    if len(cells) > 2 and cells == ["", *map(str, range(len(cells) - 1))]:
        return True
    years = [i for i, cell in enumerate(cells) if is_value(cell)]
    return (
        2 <= len(years) < len(cells)
        and bool(below)
        and all(_YEAR.fullmatch(cells[i]) for i in years)
        and not any(_YEAR.fullmatch(row[i]) for row in below for i in years if i < len(row))
    )


def _doubt_without_header(rows: list[Row]) -> str:
    line, cells = rows[0]
    if cells == [str(column) for column in range(len(cells))]:
        return f"Line {line} is read as a point. If it only numbers the columns, delete it."
    if 2 <= len(rows) <= 3 < sum(map(is_value, cells)) and not is_value(cells[0]):
        return "Each row is read as one point. If x and y run along the rows, transpose the table."
    return ""


def _split_names(cells: list[str], separator: str | None, width: int) -> list[str]:
    if separator != SPACES:
        return [_HASH.sub("", cells[0]), *cells[1:]]
    if is_comment(cells[0]) and len(cells) > width:
        cells = cells[1:]
    names = [_HASH.sub("", cells[0])]
    for cell in cells[1:]:
        if len(cells) > width and _BRACKETED.fullmatch(cell):
            names[-1] += f" {cell}"
        else:
            names.append(cell)
    return names


def _are_units(cells: list[str], above: list[str]) -> bool:
    if len(cells) != len(above) or any(c and not a for c, a in zip(cells, above, strict=True)):
        return False
    units = [cell for cell in cells if not is_missing(cell)]
    return 2 * sum(bool(_UNIT.fullmatch(unit)) for unit in units) >= len(units)


def _with_unit(name: str, unit: str) -> str:
    if is_missing(unit):
        return name
    return f"{name} {unit}" if _BRACKETED.fullmatch(unit) else f"{name} ({unit})"


def _aligned(
    names: list[str], body: list[list[str]], separator: str | None, width: int
) -> list[str]:
    """The names over the right columns, where the header is not as wide as the rows."""
    if separator is None or len(names) == width:
        return names
    if len(names) == width - 1 and any(cells[width - 1 :] != [""] for cells in body):
        # R names no column for its row names, which are all different: counted, or words.
        labels = [cells[0].removesuffix(".") for cells in body]  # Stata counts 1. 2. 3.
        counted = labels == [str(row + 1) for row in range(len(labels))]
        kept = separator != "," and all(map(str.isdigit, labels))
        if len(set(labels)) == len(labels) and (counted or kept or not any(map(is_value, labels))):
            return ["", *names]
    # Words between spaces that do not match the columns are a title.
    return [] if separator == SPACES else names
