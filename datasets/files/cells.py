"""The text of a table's cells, stored compactly."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse, islice

from ..limits import MAX_TEXT_LENGTH

#: A line number and that line's cells.
Row = tuple[int, list[str]]
#: Stands in the cell of a formula that has no saved value.
UNCALCULATED = "#CALC!"
FORMULAS = "Formulas with no saved value are missing. Save the workbook again in a spreadsheet."

_MISSING = {
    *("", "-", "--", "–", "—", ".", "..", "...", "?", "\\n"),
    *("na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "none", "missing"),
    *("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity"),
    *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#calc!"),
}
_SAMPLE = 200


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def clipped(text: str, length: int = MAX_TEXT_LENGTH) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


@dataclass(frozen=True)
class Cells:
    """A column, as blocks of cells joined by NULs: a tenth of the memory of separate strings."""

    blocks: tuple[str, ...]
    count: int

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\0") for block in self.blocks)

    def __getitem__(self, row: int) -> str:
        return next(islice(self, row, None))

    def contains(self, text: str) -> bool:
        return any(text in block for block in self.blocks)

    def sample(self) -> list[str]:
        """A few hundred cells that are not missing, from all along the column."""
        spread = filterfalse(is_missing, islice(self, 0, None, max(1, self.count // _SAMPLE)))
        return list(spread) or list(islice(filterfalse(is_missing, self), _SAMPLE))
