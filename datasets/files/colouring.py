"""A column turned into the palette's six colours."""

from collections import Counter

import numpy as np

from ..limits import COLOURS
from ..point_set import Colours, Floats
from .cells import Cells, clipped, is_missing
from .columns import Column
from .writing import COLOUR_COLUMN, unguard

Colouring = tuple[Colours, tuple[str, ...]]

_DIGITS = tuple(map(str, range(COLOURS)))
# Words that stand for a missing number, but are fair names for a group.
_GROUP_NAMES = ("none", "inf")


def holds_palette_numbers(column: Column) -> bool:
    """Whether this is a colour column as Save data writes it. A gap is grey."""
    return (
        column.name.lower() == COLOUR_COLUMN
        and column.values is not None
        and bool(np.isin(np.nan_to_num(column.values), range(COLOURS)).all())
    )


def palette_colours(column: Column) -> Colours:
    assert column.values is not None
    return np.nan_to_num(column.values).astype(np.uint8)


def saved_labels(colours: Cells, labels: Cells) -> tuple[str, ...] | None:
    """The label of each colour, or None unless the two columns give one label a colour."""
    found: dict[str, str] = {}
    for colour, label in zip(colours, labels, strict=True):
        if label and (colour not in _DIGITS or found.setdefault(colour, label) != label):
            return None
    count = max(map(int, found), default=-1) + 1
    return tuple(clipped(unguard(found.get(colour, ""))) for colour in _DIGITS[:count])


def colour_by(column: Column) -> Colouring:
    """A colour for every row, and the colours' labels. Grey takes whatever has no colour."""
    if column.values is None:
        groups = [
            None if is_missing(cell) and cell.lower() not in _GROUP_NAMES else cell
            for cell in column.cells
        ]
        return _by_group(groups)
    values = column.values
    distinct = np.unique(values[~np.isnan(values)])
    if len(distinct) + np.isnan(values).any() > COLOURS:
        return _by_range(column, values, _quantile_edges(values))
    return _by_range(column, values, distinct[:-1])


def _by_group(groups: list[str | None]) -> Colouring:
    counts = Counter(group for group in groups if group is not None)
    gaps = counts.total() < len(groups)
    if len(counts) == COLOURS and not gaps:
        labels = sorted(counts, key=str.casefold)
        palette: dict[str | None, int] = {name: i for i, name in enumerate(labels)}
    else:
        common = sorted((name for name, _ in counts.most_common(COLOURS - 1)), key=str.casefold)
        palette = {name: i for i, name in enumerate(common, start=1)}
        rest = ["other"] * (len(counts) > len(common)) + ["missing"] * gaps
        labels = [" or ".join(rest), *common]
    colours = np.fromiter((palette.get(group, 0) for group in groups), np.uint8, len(groups))
    return colours, tuple(clipped(unguard(label)) for label in labels)


def _quantile_edges(values: Floats) -> Floats:
    """The top of each range but the last, for up to five ranges of about equal count."""
    ordered = np.sort(values[~np.isnan(values)])
    edges = np.unique(ordered[np.arange(1, COLOURS - 1) * len(ordered) // (COLOURS - 1) - 1])
    # Where most values equal the greatest, the others still get a range of their own.
    return np.unique(np.minimum(edges, ordered[ordered < ordered[-1]][-1]))


def _by_range(column: Column, values: Floats, edges: Floats) -> Colouring:
    gaps = np.isnan(values)
    first = 0 if len(edges) + 1 == COLOURS else 1
    colours = np.where(gaps, 0, np.searchsorted(edges, values) + first).astype(np.uint8)
    labels = ["missing" if gaps.any() else ""] * first
    for colour in range(first, first + len(edges) + 1):
        rows = np.flatnonzero(colours == colour)
        ends = dict.fromkeys((rows[values[rows].argmin()], rows[values[rows].argmax()]))
        labels.append(clipped(" to ".join(column.cells[int(row)] for row in ends)))
    return colours, tuple(labels)
