"""The text of a table's cells, stored compactly."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, filterfalse, islice

from ..limits import MAX_TEXT_LENGTH

# A line number and that line's cells.
Row = tuple[int, list[str]]

_MISSING = frozenset(
    (
        *("", "-", "--", "–", "—", ".", "..", "...", "?", "\\n"),
        *("na", "n/a", "n.a.", "<na>", "nan", "-nan", "nat", "null", "none", "missing"),
        *("inf", "+inf", "-inf", "infinity", "+infinity", "-infinity"),
        *("#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"),
    )
)
_SAMPLE = 200


def is_missing(cell: str) -> bool:
    return cell.lower() in _MISSING


def clipped(text: str) -> str:
    return text if len(text) <= MAX_TEXT_LENGTH else text[: MAX_TEXT_LENGTH - 1] + "…"


@dataclass(frozen=True)
class Cells:
    """One column, as blocks of cells joined by NULs.

    A string for each cell would take ten times the memory, and joined text can be searched and
    rewritten in one call.
    """

    blocks: tuple[str, ...]
    count: int

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\0") for block in self.blocks)

    def __getitem__(self, row: int) -> str:
        return next(islice(self, row, None))

    def contains(self, text: str) -> bool:
        return any(text in block for block in self.blocks)

    def translate(self, table: dict[int, int]) -> "Cells":
        return Cells(tuple(block.translate(table) for block in self.blocks), self.count)

    def sample(self) -> list[str]:
        """A few hundred cells that are not missing, from all along the column."""
        spread = islice(self, 0, None, max(1, self.count // _SAMPLE))
        return list(filterfalse(is_missing, spread)) or list(
            islice(filterfalse(is_missing, self), _SAMPLE)
        )
