"""A column turned into the palette's colours. Grey, 0, takes whatever has no colour."""

from collections import Counter

import numpy as np

from ..limits import CLASS_COLOURS, COLOURS
from ..point_set import Colours, Floats
from .cells import clipped, is_missing
from .columns import Column
from .writing import COLOUR_COLUMN, unguard

Colouring = tuple[Colours, tuple[str, ...]]

_RANGES = 5
_NUMBERS = tuple(map(str, range(CLASS_COLOURS)))
# Words that stand for a missing number, but are fair names for a group.
_GROUP_NAMES = ("none", "inf")


def holds_palette_numbers(column: Column) -> bool:
    """Whether this is a colour column as Save data writes it."""
    is_named = column.name.lower() == COLOUR_COLUMN and column.values is not None
    return is_named and all(cell in _NUMBERS or is_missing(cell) for cell in set(column.cells))


def saved_labels(columns: list[Column], palette: int) -> tuple[str, ...] | None:
    """The label of each colour, if a last column beside the palette's gives one label a colour."""
    if palette + 2 != len(columns):
        return None
    found: dict[str, str] = {}
    for colour, label in zip(columns[palette].cells, columns[-1].cells, strict=True):
        if label and (colour not in _NUMBERS or found.setdefault(colour, label) != label):
            return None
    count = max(map(int, found), default=-1) + 1
    return tuple(clipped(unguard(found.get(colour, ""))) for colour in _NUMBERS[:count])


def colour_by(column: Column) -> Colouring:
    """A colour for every row, and the colours' labels."""
    if column.values is not None:
        return _by_range(column, column.values)
    counts = Counter(column.cells)
    gaps = [counts.pop(c) for c in list(counts) if is_missing(c) and c.lower() not in _GROUP_NAMES]
    common = sorted((name for name, _ in counts.most_common(CLASS_COLOURS - 1)), key=str.casefold)
    palette = {name: colour for colour, name in enumerate(common, start=1)}
    grey = " or ".join(["other"] * (len(counts) > len(common)) + ["missing"] * bool(gaps))
    colours = np.array([palette.get(cell, 0) for cell in column.cells], np.uint8)
    return colours, tuple(clipped(unguard(label)) for label in [grey, *common])


def _by_range(column: Column, values: Floats) -> Colouring:
    """A few different numbers are classes. More are cut into ranges of about equal count."""
    gaps = np.isnan(values)
    ordered = np.sort(values[~gaps])
    tops = np.unique(ordered)[:-1]
    if len(tops) >= (COLOURS if (ordered % 1).any() else CLASS_COLOURS - 1):
        quantiles = ordered[np.arange(1, _RANGES) * len(ordered) // _RANGES - 1]
        # Where most values equal the greatest, the others still get a range of their own.
        tops = np.unique(np.minimum(quantiles, tops[-1]))
    colours = np.where(gaps, 0, np.searchsorted(tops, values) + 1).astype(np.uint8)
    labels = ["missing" if gaps.any() else ""]
    for colour in range(1, len(tops) + 2):
        rows = np.flatnonzero(colours == colour)
        ends = dict.fromkeys((rows[values[rows].argmin()], rows[values[rows].argmax()]))
        labels.append(clipped(" to ".join(column.cells[int(row)] for row in ends)))
    return colours, tuple(labels)
