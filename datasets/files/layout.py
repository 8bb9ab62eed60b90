"""Where a table starts among titles and comments, and what its columns are called.

The data are the rows with two numbers or more. The header is the last row of words above them,
unless that row only describes the columns, or is a row of data whose values are missing.
"""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise
from statistics import mode

import numpy as np

from .cells import Row, is_missing
from .dates import is_date
from .numerals import is_number, value_of

SPACES = " "
#: The layout is judged on this corner of the table.
HEAD_ROWS, HEAD_COLUMNS = 200, 100
_MOST_SETTINGS = 10

_COMMENT = re.compile(r"\s*(#+|%+|//)(\s|$)")
_HASH = re.compile(r"^#+\s*(?!of |\s|#|$)")
_UNIT = re.compile(
    r"[(\[].*[)\]]|[%°$€£].?|units?|([kcmµμnM]?([mgslLVANWJK]|Hz|Pa|mol)|h|min|in|ft|lb)[²³23]?(/.+)?"
)
_TYPE = re.compile("(?i:continuous|discrete|string|numeric|nominal|class|meta|ignore|double)|[cd]")


@dataclass(frozen=True)
class Layout:
    """`header` has the lines that gave the `names`, if any did. The data begins on line `start`."""

    names: list[str]
    header: list[int]
    start: int
    width: int
    #: The columns that the file itself declares to hold no variables.
    texts: Collection[int] = ()
    is_saved: bool = False


def is_comment(first_cell: str) -> bool:
    return _COMMENT.match(first_cell) is not None


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def find_layout(head: list[Row], separator: str, header: int | None) -> Layout:
    """`head` has the first rows that are not empty, from the user's `header` on if there is one."""
    survey = _Survey(head, separator)
    if header is None and (settings := survey.rows_of_settings()):
        survey = _Survey(head[settings:], separator)
    first, width, rows, lines = survey.first, survey.width, survey.rows, survey.lines
    top = survey.header() if header is None else 0 if header else None
    if top is None:
        while first and len(rows[first - 1]) == width and not survey.has_words(first - 1):
            first -= 1  # a row with gaps is still data
        return Layout([], [], lines[first], width)
    names, used, end = survey.names(top), [top], top + 1
    if top and len(set(names) - {""}) < sum(map(bool, names)) and survey.has_words(top - 1):
        group = ""  # a merged cell has its word only in its first column
        pairs = zip(rows[top - 1], names, strict=False)
        joined = [f"{(group := upper or group)} {name}".strip() for upper, name in pairs]
        if len(set(joined) - {""}) == sum(map(bool, names)):
            names, used = joined, [top - 1, top]
    while end < first and (survey.is_mostly(_TYPE, end) or survey.is_mostly(_UNIT, end)):
        if not survey.is_mostly(_TYPE, end):
            names, used = list(map(_with_unit, names, rows[end] + [""] * width)), [*used, end]
        end += 1
    names = _aligned(names, [row for row in rows[end:] if not is_comment(row[0])], separator, width)
    start = lines[end - 1] + 1
    return Layout(names, [lines[row] for row in used if names], start, max(width, len(names)))


class _Survey:
    """Which of the first rows are data, how wide they are, and which columns hold numbers."""

    def __init__(self, head: list[Row], separator: str) -> None:
        self.lines, self.rows = [line for line, _ in head], [cells for _, cells in head]
        corner = ([] if is_comment(row[0]) else row[:HEAD_COLUMNS] for row in self.rows)
        self._values = [{i for i, cell in enumerate(row) if is_value(cell)} for row in corner]
        if not (needed := min(2, max(map(len, self._values), default=0))):
            raise ValueError(
                "There are no rows of numbers. Each point needs a row with two or more, "
                "and units such as kg belong in the header, not in the cells."
            )
        self._separator = separator
        self._data = [row for row, found in enumerate(self._values) if len(found) >= needed]
        counts = Counter(column for row in self._data for column in self._values[row])
        self._numeric = {i for i, n in counts.items() if 2 * n > len(self._data)} or set(counts)
        # On a tie the narrower rows win, so that a row with a stray separator is noticed.
        self.width = mode(sorted(len(self.rows[row]) for row in self._data))
        self.first = next((row for row in self._data if not self.has_words(row)), self._data[0])

    def has_words(self, row: int) -> bool:
        cells, others = self.rows[row], self._numeric - self._values[row]
        return any(i < len(cells) and not is_missing(cells[i]) for i in others)

    def is_mostly(self, kind: re.Pattern[str], row: int) -> bool:
        matches = [bool(kind.fullmatch(cell)) for cell in self.rows[row] if not is_missing(cell)]
        return not self._values[row] and 2 * sum(matches) >= len(matches)

    def rows_of_settings(self) -> int:
        """How many rows lie above the header, where they hold numbers of their own."""
        few = self._data[: min(_MOST_SETTINGS, (len(self._data) - 1) // 2) + 1]
        for above, below in reversed(list(pairwise(few))):
            unlike = len(self.rows[above]) != self.width or not self._numeric & self._values[above]
            for row in range(above + 1, below):
                cells, set_apart = self.rows[row], self.lines[row] > self.lines[row - 1] + 1
                is_new = cells not in self.rows[:row] and len(set(cells) - {""}) >= 2
                if (unlike or set_apart) and is_new and self.has_words(row) and self._is_plain(row):
                    return row
        return 0

    def header(self) -> int | None:
        rows, first, least = self.rows, self.first, min(2, len(self._numeric))
        worded = [i for i in range(first) if self.has_words(i) and sum(map(bool, rows[i])) >= least]
        # Words beside numbers, or behind a comment mark, may be a damaged row or a remark.
        found = list(filter(self._is_plain, worded))
        if not any(len(rows[i]) == self.width == sum(map(bool, rows[i])) for i in found[-1:]):
            below = [rows[i] for i in self._data if i > first]
            if _numbers_are_names(rows[first], below, sorted(self._values[first])):
                return first
        found = found or [row for row in worded if len(self.names(row)) == self.width]
        while len(found) > 1 and found[-2] + 1 == found[-1] and self._is_second(found[-1]):
            found.pop()
        return found[-1] if found else None

    def names(self, row: int) -> list[str]:
        first, *rest = self.rows[row]
        if first == "#n" and len(rest) == len(self._numeric):  # SOM Toolbox, whose labels have none
            return rest + [""] * (self.width - len(rest))
        if row and is_comment(self.rows[row - 1][0]) and is_comment(first):
            first = _COMMENT.sub("", first, 1) or first
        is_mark = _COMMENT.fullmatch(first) and len(rest) >= self.width
        names = rest if is_mark else [_HASH.sub("", first), *rest]
        if self._separator == SPACES and len(names) > self.width:  # t (s) is one name
            names = re.sub(r"\0(?=[(\[])", " ", "\0".join(names)).split("\0")
        return names if any(names[self.width :]) else names[: self.width]

    def _is_plain(self, row: int) -> bool:
        return not (self._values[row] & self._numeric or is_comment(self.rows[row][0]))

    def _is_second(self, row: int) -> bool:
        """Whether a row of words belongs under the one above: as units, types or a row of data."""
        cells, above = self.rows[row], self.rows[row - 1]
        if len(cells) != len(above) or any(c and not a for c, a in zip(cells, above, strict=True)):
            return False
        words = [cell for i, cell in enumerate(cells) if i in self._numeric and (i or cell)]
        below = {pair for other in self._data for pair in enumerate(self.rows[other]) if pair[1]}
        is_gappy = any(map(is_missing, words)) or len(set(words)) == 1 < len(words)
        describes = self.is_mostly(_TYPE, row) or self.is_mostly(_UNIT, row)
        return is_gappy or describes or not below.isdisjoint(enumerate(cells))


def _numbers_are_names(cells: list[str], below: list[list[str]], places: list[int]) -> bool:
    """Columns that are counted from 0, or named by a scale unlike their values: years, say."""
    counted = [str(column) for column in range(len(cells))]
    if len(cells) > 2 and (cells == ["", *counted[:-1]] or (cells == counted and len(cells) > 3)):
        return True
    rows = [cells, *(row for row in below if len(row) > places[-1])]
    table = np.array([[value_of(row[i].replace(",", ".")) for i in places] for row in rows])
    if len(places) < 2 or len(rows) < 2 or not (abs(table[0]) < 1e9).all():
        return False
    is_year = np.isin(table, range(1900, 2100))
    if len(places) < len(cells) and is_year[0].all():
        return not is_year[1:].any()
    low, high = (f.reduce(table[1:].clip(-1e300, 1e300)) for f in (np.fmin, np.fmax))
    is_far = (table[0] < 2 * low - high) | (table[0] > 2 * high - low)
    steps = np.diff(table[0]) * np.sign(table[0, 1] - table[0, 0])
    is_even = len(places) > 2 and len(rows) > 3 and 0 < steps.max() <= 4 * steps.min()
    return bool(is_even and is_far.mean() >= 0.9)


def _with_unit(name: str, unit: str) -> str:
    bracketed = unit if unit.startswith(("(", "[")) else f"({unit})"
    return name if is_missing(unit) else f"{name} {bracketed}"


def _aligned(names: list[str], body: list[list[str]], separator: str, width: int) -> list[str]:
    """The names over the right columns, where the header is not as wide as the rows."""
    if len(names) == width - 1 and any(cells[width - 1 :] != [""] for cells in body):
        # R names no column for its row names, which are all different: counted, or words.
        labels = [cells[0].removesuffix(".") for cells in body]  # Stata counts 1. 2. 3.
        counted = labels == [str(row + 1) for row in range(len(labels))]
        kept = separator != "," and all(map(str.isdigit, labels))
        if len(set(labels)) == len(labels) and (counted or kept or not any(map(is_value, labels))):
            return ["", *names]
    # Words between spaces that do not match the columns are a title.
    return [] if separator == SPACES and len(names) != width else names
