"""Numbers as people write them, and which mark is the decimal one."""

import math
import re
from collections.abc import Sequence

import numpy as np

from ..point_set import Floats
from .cells import Cells, clipped

MARKS = (".", ",")
_OTHER = {".": ",", ",": "."}
_FULL_WIDTH = {".": "．", ",": "，"}
_MINUS = "-−–－"
_SPACERS = " \u00a0\u202f\u2009'’"
_CURRENCY = "$€£¥₹"


def _pattern(mark: str) -> str:
    point, group = f"[{mark}{_FULL_WIDTH[mark]}]", re.escape(_OTHER[mark])
    # The first kind of group also takes lakhs and crores: 12,34,567.
    groups = rf"(?:{group}\d\d(?={group}))*+(?:{group}\d{{3}})++|(?:[{_SPACERS}]\d{{3}})++"
    whole = rf"(?:\d++|(?!0)\d{{1,3}}(?:{groups}))"
    size = rf"(?:{whole}(?:{point}\d*+)?|{point}\d++)(?:[eE][{_MINUS}+]?\d++|[dD][-+]\d++)?"
    amount = rf"{size}(?:\s?[%{_CURRENCY}])?"
    sign, money = rf"[{_MINUS}+]?", rf"(?:[{_CURRENCY}]\s?)"
    return rf"(?:(?:{sign}{money}?|{money}{sign}){amount}|{money}?{amount}-|\({money}?{amount}\))"


_PATTERN = {mark: _pattern(mark) for mark in MARKS}
_NUMBER = {mark: re.compile(_PATTERN[mark]) for mark in MARKS}
# These search a whole block, with a NUL added at each end.
_PROOF = {m: re.compile(rf"\0(?={_PATTERN[m]}\0)(?!{_PATTERN[_OTHER[m]]}\0)") for m in MARKS}
_MARKED = {m: re.compile(rf"\0(?=[^\0{m}]*+[{m}]){_PATTERN[m]}\0") for m in MARKS}
_TWO_GROUPS = {m: re.compile(rf"\{_OTHER[m]}\d{{2,3}}\{_OTHER[m]}") for m in MARKS}
# float() is quick, but knows only the point, and would take 2024_01 for a number.
_FOR_FLOAT = {".": str.maketrans("_．", "?."), ",": str.maketrans("_.,．，", "?,.,.")}
_UNDRESS = str.maketrans("dD(" + _MINUS, "ee-" + "-" * len(_MINUS), ",%)" + _SPACERS + _CURRENCY)


class AmbiguousDecimal(ValueError):  # noqa: N818
    """The file does not show its decimal mark. Read it again with `decimal` set."""

    def __init__(self, line: int, value: str, reason: str) -> None:
        super().__init__(line, value, reason)
        self.line, self.value, self._reason = line, clipped(value), reason

    def __str__(self) -> str:
        return (
            f"Line {self.line} has “{self.value}”, {self._reason}. "
            "Say whether the decimal mark is a point or a comma."
        )


def is_number(cell: str) -> bool:
    """Whether the cell is a number with either decimal mark."""
    return bool(_NUMBER["."].fullmatch(cell) or _NUMBER[","].fullmatch(cell))


def read_numbers(cells: Cells, mark: str) -> Floats:
    """The column's values, with NaN wherever a cell is no finite number."""
    values: list[float] = []
    for block in cells.blocks:
        values += map(value_of, block.translate(_FOR_FLOAT[mark]).split("\0"))
    return np.nan_to_num(values, nan=np.nan, posinf=np.nan, neginf=np.nan)


def value_of(cell: str) -> float:
    """The value of a cell whose decimal mark has been made a point."""
    try:
        return float(cell)
    except ValueError:
        if not _NUMBER["."].fullmatch(cell):
            return math.nan
    plain = "".join(cell.translate(_UNDRESS).split())
    return -float(plain[:-1]) if plain.endswith("-") else float(plain)


def decimal_marks(columns: Sequence[Cells], lines: Sequence[int], separator: str) -> list[str]:
    """Each column's decimal mark. 1,234 proves nothing, so a column may need the others' word."""
    proven = [_proven_mark(cells, lines) for cells in columns]
    witnessed = "".join(set(filter(None, proven)))
    # Spreadsheets that write 1.234 for a thousand separate cells by semicolons or tabs.
    doubted = "," if separator in (",", " ") and not witnessed else ".,"
    for cells, mark in zip(columns, proven, strict=True):
        if not separator:
            # A workbook's real numbers have a point, whatever its numbers in text have.
            _refuse_doubt(cells, lines, _OTHER[mark or "."])
        elif not mark and len(witnessed) != 1:
            for doubt in doubted:
                _refuse_doubt(cells, lines, doubt)
    return [mark or (witnessed if separator and len(witnessed) == 1 else ".") for mark in proven]


def _proven_mark(cells: Cells, lines: Sequence[int]) -> str | None:
    proofs = {
        mark: row
        for mark in MARKS
        if cells.contains(mark) or any(map(_TWO_GROUPS[mark].search, cells.blocks))
        if (row := _first_row(_PROOF[mark], cells)) is not None
    }
    if len(proofs) == 2:
        first, second = sorted(proofs.values())
        reason = f"but line {lines[first]} has “{clipped(cells[first])}” in the same column"
        raise AmbiguousDecimal(lines[second], cells[second], reason)
    return next(iter(proofs), None)


def _refuse_doubt(cells: Cells, lines: Sequence[int], mark: str) -> None:
    if cells.contains(mark) and (row := _first_row(_MARKED[mark], cells)) is not None:
        cell = cells[row]
        small, large = (value_of(cell.translate(_FOR_FLOAT[m])) for m in (mark, _OTHER[mark]))
        raise AmbiguousDecimal(lines[row], cell, f"which could be {small:g} or {large:g}")


def _first_row(pattern: re.Pattern[str], cells: Cells) -> int | None:
    before = 0
    for block in cells.blocks:
        if match := pattern.search(f"\0{block}\0"):
            return before + block.count("\0", 0, match.start())
        before += block.count("\0") + 1
    return None
