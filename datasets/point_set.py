"""A data set: rows of numbers, with the names of their variables and a class for each row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .limits import CLASS_COLOURS

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Colours = NDArray[np.uint8]


def default_names(variables: int) -> tuple[str, ...]:
    if variables <= 3:
        return ("x", "y", "z")[:variables]
    return tuple(f"x{number}" for number in range(1, variables + 1))


@dataclass(frozen=True, eq=False, init=False)
class PointSet:
    """`x_name` and `y_name` are a short way to give, and to read, the first two `names`."""

    #: (m, d), with d at least 2.
    points: Floats
    #: Each row's class, as an index into the palette. 0 is the default grey.
    colours: Colours
    #: One for each variable.
    names: tuple[str, ...]
    #: The column that gave the classes, if one did.
    colour_name: str
    #: Label i names colour i. A colour that stands for no class has "", or lies past the end.
    colour_labels: tuple[str, ...]
    #: One for each row, or none at all.
    row_names: tuple[str, ...]
    #: The indices of the variables that hold seconds since 1970.
    dates: tuple[int, ...]
    #: (height, width) where each row is an image, stored line after line from the top.
    image: tuple[int, int] | None
    #: Whether each row is a colour: its red, green and blue, from 0 to 255.
    rgb: bool

    def __init__(
        self,
        points: ArrayLike,
        colours: ArrayLike | None = None,
        x_name: str | None = None,
        y_name: str | None = None,
        colour_name: str = "",
        colour_labels: Sequence[str] = (),
        *,
        names: Sequence[str] = (),
        row_names: Sequence[str] = (),
        dates: Sequence[int] = (),
        image: tuple[int, int] | None = None,
        rgb: bool = False,
    ) -> None:
        values = np.asarray(points, dtype=np.float64)
        if values.ndim != 2 or values.shape[1] < 2 or not np.isfinite(values).all():
            raise ValueError("Every point needs at least two numbers, and all must be finite.")
        rows, variables = values.shape
        classes = np.zeros(rows, np.uint8) if colours is None else np.asarray(colours)
        if classes.shape != (rows,) or not np.isin(classes, range(CLASS_COLOURS)).all():
            raise ValueError(f"Every point needs one colour, from 0 to {CLASS_COLOURS - 1}.")
        named = list(names) or list(default_names(variables))
        if len(named) != variables:
            raise ValueError(f"There are {len(named)} names for {variables} variables.")
        for index, name in enumerate((x_name, y_name)):
            if name is not None:
                named[index] = name
        # The class is frozen, so its fields cannot be assigned in the usual way.
        vars(self).update(
            points=values,
            colours=classes.astype(np.uint8, copy=False),
            names=tuple(named),
            colour_name=colour_name,
            colour_labels=tuple(colour_labels),
            row_names=tuple(row_names),
            dates=tuple(dates),
            image=None if image is None else tuple(image),
            rgb=rgb,
        )
        self._check_descriptions()

    def _check_descriptions(self) -> None:
        rows, variables = self.points.shape
        if len(self.row_names) not in (0, rows):
            raise ValueError(f"There are {len(self.row_names):,} names for {rows:,} rows.")
        if not all(0 <= index < variables for index in self.dates):
            raise ValueError(f"A date's column must be from 0 to {variables - 1}.")
        if self.image is not None and (min(self.image) < 1 or prod(self.image) != variables):
            raise ValueError(f"An image's height times its width must be {variables}.")
        if self.rgb and variables != 3:
            raise ValueError("A colour needs three variables: red, green and blue.")

    @property
    def variables(self) -> int:
        return len(self.names)

    @property
    def x_name(self) -> str:
        return self.names[0]

    @property
    def y_name(self) -> str:
        return self.names[1]

    def row_title(self, row: int) -> str:
        """Its name or else its number, with its class."""
        labels, colour = self.colour_labels, int(self.colours[row])
        name = (self.row_names and self.row_names[row]) or f"Row {row + 1:,}"
        group = labels[colour] if colour < len(labels) else ""
        return f"{name} ({group})" if group and group not in name else name

    def subset(self, rows: ArrayLike) -> "PointSet":
        """The rows that a mask, or a list of indices, picks."""
        chosen = np.asarray(rows)
        kept = np.arange(len(self.points))[chosen if chosen.size else []]
        row_names = self.row_names and tuple(self.row_names[row] for row in kept.tolist())
        return replace(
            self, points=self.points[kept], colours=self.colours[kept], row_names=row_names
        )

    def extended(self, points: Floats, colours: ArrayLike) -> "PointSet":
        """With more rows, which have no names. One colour may serve them all."""
        added = np.broadcast_to(colours, len(points))
        return replace(
            self,
            points=np.vstack([self.points, points]),
            colours=np.append(self.colours, added),
            row_names=self.row_names and self.row_names + ("",) * len(points),
        )
