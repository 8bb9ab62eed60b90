"""A table that has been read, from which the user takes variables, classes and row names."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from ..limits import MAX_POINTS, MAX_VALUES, MAX_VARIABLES
from ..pictures import with_pictures
from ..point_set import Colours, Floats, PointSet, default_names
from .cells import clipped
from .colouring import colour_by, holds_palette_numbers, saved_labels
from .columns import Column
from .grid import Grid
from .notes import notes_on
from .roles import find_roles
from .writing import IN_SECONDS, unguard

#: A column's name, or its index from 0.
Key = int | str


class TooManyRows(ValueError):  # noqa: N818
    """More than the desk takes. Ask again with `sample=True`."""

    def __init__(self, rows: int, variables: int = 2) -> None:
        super().__init__(rows, variables)
        self.rows, self.variables = rows, variables

    def __str__(self) -> str:
        return (
            f"The table has {self.rows:,} points of {self.variables:,} variables. The limits are "
            f"{MAX_POINTS:,} points, {MAX_VARIABLES:,} variables and {MAX_VALUES:,} values. "
            "Take a random sample, or keep fewer rows or columns."
        )


@dataclass(frozen=True)
class Picked:
    """`left_out` counts the rows with a gap. `sampled_from` counts the rest, if sampled."""

    point_set: PointSet
    left_out: int
    sampled_from: int | None


class Table:
    """`titles` are the columns' names as they are shown; in `names`, dates state their unit."""

    def __init__(self, grid: Grid, columns: list[Column], sheets: list[str], sheet: str | None):
        self.grid, self.columns, self.sheets, self.sheet = grid, columns, sheets, sheet
        self.rows, self.roles = len(grid.lines), (roles := find_roles(columns, grid.layout))
        self.titles = _unique([c.name or f"Column {i + 1}" for i, c in enumerate(columns)])
        self.names = [t + IN_SECONDS * c.is_date for t, c in zip(self.titles, columns, strict=True)]
        self.numeric = [i for i, column in enumerate(columns) if column.values is not None]
        self.notes = notes_on(grid, columns, roles.variables)
        if len(self.numeric) < 2:
            found = f"Only “{self.titles[self.numeric[0]]}”" if self.numeric else "No column"
            need = f"{found} holds numbers. A point needs two columns of them, "
            need += "with no units in the cells, and any dates with a four-digit year."
            raise ValueError(" ".join([need, *self.notes[:1]]))
        self.default_x, self.default_y, self.default_colour = *roles.variables[:2], roles.colour
        self.nbytes = sum(sum(map(sys.getsizeof, column.cells.blocks)) for column in columns)
        self.nbytes += 8 * self.rows * len(self.numeric)

    def preview(self, n: int) -> list[list[str]]:
        """The first `n` rows, as the file spells them."""
        columns = (map(clipped, islice(column.cells, max(n, 0))) for column in self.columns)
        return [list(row) for row in zip(*columns, strict=True)]

    def pick(self, x: Key, y: Key, colour: Key | None = None, sample: bool = False) -> Picked:
        return self.take([x, y], colour, sample=sample)

    def take(
        self,
        columns: Sequence[Key],
        colour: Key | None = None,
        name: Key | None = None,
        sample: bool = False,
    ) -> Picked:
        """The rows that have a number in all these columns. A sample is the same each time."""
        chosen = [self.index(column) for column in columns]
        if len(chosen) < 2:
            raise ValueError("A point needs at least two variables.")
        kept = _sample(np.array(chosen), MAX_VARIABLES).tolist()
        values = [self._values(index) for index in kept]
        whole = np.flatnonzero(~np.any([np.isnan(column) for column in values], axis=0))
        if not len(whole):
            raise ValueError(f"No row has a number in each of {self.listed(kept)}.")
        rows = _sample(whole, min(MAX_POINTS, MAX_VALUES // len(kept)))
        is_sample = len(rows) < len(whole) or len(kept) < len(chosen)
        if is_sample and not sample:
            raise TooManyRows(len(whole), len(chosen))
        colours, colour_name, labels = self._colouring(colour)
        row_names = () if name is None else self.columns[self.index(name)].cells
        point_set = PointSet(
            np.column_stack([column[rows] for column in values]),
            colours[rows],
            names=list(map(self._name, kept, default_names(len(kept)))),
            colour_name=colour_name,
            colour_labels=labels,
            row_names=[clipped(unguard(n)) for n in compress(row_names, np.bincount(rows))],
            dates=[place for place, index in enumerate(kept) if self.columns[index].is_date],
        )
        left_out = self.rows - len(whole)
        return Picked(with_pictures(point_set), left_out, len(whole) if is_sample else None)

    def index(self, column: Key) -> int:
        if isinstance(column, str) and (column in self.names or column in self.titles):
            return (self.names if column in self.names else self.titles).index(column)
        if isinstance(column, int | np.integer) and 0 <= column < len(self.names):
            return int(column)
        choices = self.listed(range(len(self.names)))
        raise ValueError(f"There is no column {column!r}. Choose from {choices}.")

    def _name(self, index: int, unnamed: str) -> str:
        name = self.columns[index].name
        return name if self.grid.layout.is_saved else self.titles[index] if name else unnamed

    def _colouring(self, colour: Key | None) -> tuple[Colours, str, tuple[str, ...]]:
        if colour is None:
            return np.zeros(self.rows, np.uint8), "", ()
        column = self.columns[index := self.index(colour)]
        if not holds_palette_numbers(column):
            colours, labels = colour_by(column)
            return colours, self.titles[index], labels
        saved = saved_labels(self.columns, index)
        name = "" if saved is None else self.columns[-1].name
        return np.nan_to_num(self._values(index)).astype(np.uint8), name, saved or ()

    def _values(self, index: int) -> Floats:
        if (values := self.columns[index].values) is None:
            name, choices = self.titles[index], self.listed(self.numeric)
            raise ValueError(f"“{name}” does not hold numbers. Choose from {choices}.")
        return values

    def listed(self, columns: Sequence[int]) -> str:
        return ", ".join(f"“{self.titles[i]}”" for i in columns[:20]) + ", …" * (len(columns) > 20)


def _sample(items: NDArray[np.intp], most: int) -> NDArray[np.intp]:
    return items[np.sort(np.random.RandomState(0).permutation(len(items))[:most])]


def _unique(names: list[str]) -> list[str]:
    """The first of each name keeps it; its twins are numbered."""
    taken, seen, unique = set(names), Counter[str](), []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        unique.append(f"{name} ({seen[name]})" if seen[name] > 1 else name)
    return unique
