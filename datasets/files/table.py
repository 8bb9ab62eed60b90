"""A table that has been read, from which the user picks x, y and colour."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from ..limits import MAX_POINTS
from ..point_set import Colours, Floats, PointSet
from .cells import clipped
from .colouring import colour_by, holds_palette_numbers, palette_colours, saved_labels
from .columns import Column, is_row_index


class TooManyRows(ValueError):  # noqa: N818
    """More usable rows than the desk takes. Pick again with `sample=True`."""

    def __init__(self, rows: int) -> None:
        super().__init__(rows)
        self.rows = rows

    def __str__(self) -> str:
        return (
            f"The table has {self.rows:,} points, and the limit is {MAX_POINTS:,}. "
            "Take a random sample, or shorten the file."
        )


@dataclass(frozen=True)
class Picked:
    """`left_out` counts rows with no x or no y. `sampled_from` counts the rest, if sampled."""

    point_set: PointSet
    left_out: int
    sampled_from: int | None


class Table:
    """Columns are known by their index in `names`, or by that name.

    `notes` has a sentence for each thing that the reader set aside and the user should know of.
    `nbytes` is the memory that the table holds.
    """

    def __init__(
        self,
        columns: list[Column],
        notes: Sequence[str] = (),
        sheets: Sequence[str] = (),
        sheet: str | None = None,
    ) -> None:
        self._columns = columns
        self.notes, self.sheets, self.sheet = list(notes), list(sheets), sheet
        self.names = _unique([c.name or f"Column {i + 1}" for i, c in enumerate(columns)])
        self.numeric = [i for i, column in enumerate(columns) if column.values is not None]
        if len(self.numeric) < 2:
            found = f"Only “{self.names[self.numeric[0]]}”" if self.numeric else "No column"
            need = f"{found} holds numbers. A point needs two columns of them, for x and y, "
            need += "with no units in the cells, and any dates with a four-digit year."
            raise ValueError(" ".join([need, *self.notes[:1]]))
        self.rows = columns[0].cells.count
        self.nbytes = sum(sum(map(sys.getsizeof, column.cells.blocks)) for column in columns)
        self.nbytes += 8 * self.rows * len(self.numeric)

        palettes = [i for i in self.numeric if holds_palette_numbers(columns[i])]
        self.default_colour = 2 if 2 in palettes else next(iter(palettes), None)
        self._saved_labels = self._labels_if_saved()
        # Row numbers and colours are the last resort.
        ranked = sorted(self.numeric, key=self._unfitness)
        self.default_x, self.default_y = sorted(ranked[:2])

    def preview(self, n: int) -> list[list[str]]:
        """The first `n` rows, as the file spells them."""
        columns = (map(clipped, islice(column.cells, max(n, 0))) for column in self._columns)
        return [list(row) for row in zip(*columns, strict=True)]

    def pick(
        self, x: int | str, y: int | str, colour: int | str | None = None, sample: bool = False
    ) -> Picked:
        """The points of two numeric columns. A sample is always the same, and keeps their order."""
        x, y = self._index(x), self._index(y)
        points = np.column_stack([self._values(x), self._values(y)])
        rows = np.flatnonzero(~np.isnan(points).any(axis=1))
        usable = len(rows)
        if not usable:
            raise ValueError(
                f"No row has a number in both “{self.names[x]}” and “{self.names[y]}”. "
                "Pick other columns."
            )
        if usable > MAX_POINTS:
            if not sample:
                raise TooManyRows(usable)
            rows = np.sort(np.random.RandomState(0).choice(rows, MAX_POINTS, replace=False))
        colours, colour_name, labels = self._colouring(colour)
        point_set = PointSet(
            points[rows], colours[rows], self._axis(x, "x"), self._axis(y, "y"), colour_name, labels
        )
        return Picked(point_set, self.rows - usable, usable if usable > MAX_POINTS else None)

    def _labels_if_saved(self) -> tuple[str, ...] | None:
        """The colours' labels if the columns are those of Save data, and otherwise None."""
        if self.default_colour != 2 or self.numeric[:2] != [0, 1] or len(self._columns) > 4:
            return None
        if len(self._columns) == 3:
            return ()
        return saved_labels(self._columns[2].cells, self._columns[3].cells)

    def _unfitness(self, index: int) -> int:
        if self._saved_labels is not None:
            return index
        return 2 if index == self.default_colour else is_row_index(self._columns, index)

    def _axis(self, index: int, unnamed: str) -> str:
        name = self._columns[index].name
        if self._saved_labels is not None:
            return name
        return self.names[index] if name else unnamed

    def _colouring(self, colour: int | str | None) -> tuple[Colours, str, tuple[str, ...]]:
        if colour is None:
            return np.zeros(self.rows, dtype=np.uint8), "", ()
        index = self._index(colour)
        if index != self.default_colour:
            colours, labels = colour_by(self._columns[index])
            return colours, self.names[index], labels
        labelled = self._saved_labels is not None and len(self._columns) == 4
        name = self._columns[3].name if labelled else ""
        return palette_colours(self._columns[index]), name, self._saved_labels or ()

    def _index(self, column: int | str) -> int:
        if isinstance(column, str) and column in self.names:
            return self.names.index(column)
        if isinstance(column, int | np.integer) and 0 <= column < len(self.names):
            return int(column)
        raise ValueError(f"There is no column {column!r}. Choose from {self._listed(self.names)}.")

    def _values(self, index: int) -> Floats:
        values = self._columns[index].values
        if values is None:
            choices = self._listed([self.names[i] for i in self.numeric])
            raise ValueError(f"“{self.names[index]}” does not hold numbers. Choose from {choices}.")
        return values

    @staticmethod
    def _listed(names: list[str]) -> str:
        return ", ".join(f"“{name}”" for name in names[:20]) + ", …" * (len(names) > 20)


def _unique(names: list[str]) -> list[str]:
    """The first of each name keeps it; its twins are numbered."""
    taken, seen, unique = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            name = f"{name} ({seen[name]})"
            taken.add(name)
        unique.append(name)
    return unique
