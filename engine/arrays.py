"""What the engine accepts as an array of places, and the source of its randomness."""

from numbers import Integral
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .columns import LARGEST_COORDINATE as LARGEST_COORDINATE
from .columns import as_numbers

Points: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

EPSILON = float(np.finfo(np.float64).eps)
BLOCK_PAIRS = 64_000  # a block of scores this large stays in the processor's cache
MAX_NODES = 500
MAX_MAP_NODES = 2_500
MAX_SEED = 2**32 - 1

# glibc hands freed memory back to the system beyond twice the largest block freed so far, and
# fetching it again at every step can double a step's time. Freeing 4 MB once lifts that limit.
np.empty(500_000)


def read_only(values: ArrayLike) -> Points:
    """A float copy that cannot be changed."""
    array = np.array(values, dtype=np.float64, order="C")
    array.setflags(write=False)
    return array


def sealed(array: Points) -> Points:
    """`array` itself, made read-only, which spares a record the copy that it would take."""
    array.setflags(write=False)
    return array


def checked_rows(values: ArrayLike, name: str, dimension: int | None = None) -> Points:
    """`values` as a read-only (rows, dimension) array, which may have no rows.

    `name` is the plural noun that a refusal uses, such as "points" or "nodes".
    """
    rows = as_numbers(values, name)
    if len(rows) == 0:
        return read_only(np.empty((0, dimension or 0)))
    if dimension is not None and rows.shape[1] != dimension:
        raise ValueError(
            f"Give the {name} {dimension} coordinates each, like the data, not {rows.shape[1]}."
        )
    is_frozen = rows.flags.owndata and rows.flags.c_contiguous and not rows.flags.writeable
    return rows if is_frozen else read_only(rows)


def blocks(columns: Points, rows: int, pairs: int = BLOCK_PAIRS) -> list[Points]:
    """`columns` in runs whose product with a matrix of so many `rows` is quick to work on."""
    size = pairs // rows
    return [columns[:, begin : begin + size] for begin in range(0, columns.shape[1], size)]


def checked_whole(value: object, name: str, low: int, high: int) -> int:
    """`value` as a Python int from `low` to `high`."""
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ValueError(f"{name} must be a whole number from {low:,} to {high:,}.")
    return int(value)


def checked_seed(seed: object) -> int:
    return checked_whole(seed, "The seed", 0, MAX_SEED)


def seeded(seed: int) -> np.random.RandomState:
    """The random stream of a seed. numpy freezes this one, so a stored run replays for ever."""
    return np.random.RandomState(checked_seed(seed))
