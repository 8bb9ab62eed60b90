"""The exact principal axes, by singular value decomposition of the centred data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Points, read_only

EQUAL_VARIANCES = 1e-9
EQUAL_ENTRIES = 1e-9


@dataclass(frozen=True, slots=True, eq=False)
class Axes:
    """Unit `directions` (rows) through `centre`, by falling variance (divisor m − 1).

    There are as many as the data has coordinates or points, whichever is fewer.
    """

    centre: Points
    directions: Points
    variances: Points

    @property
    def leading(self) -> Points:
        """The directions of greatest variance: the first, and any that tie with it."""
        ties = np.count_nonzero(self.variances >= self.variances[0] * (1 - EQUAL_VARIANCES))
        return self.directions[:ties]

    @property
    def has_preferred_direction(self) -> bool:
        """False where the two largest variances agree, as on a ring."""
        return len(self.leading) == 1

    def error(self, v: Points) -> float:
        """Degrees from the unit vector `v` to the nearest direction of greatest variance."""
        along = self.leading @ v
        across = v - along @ self.leading
        return float(np.degrees(np.arctan2(np.linalg.norm(across), np.linalg.norm(along))))


def exact_axes(centre: Points, centred: Points) -> Axes:
    # R of a QR factorisation has the data's singular values and right vectors, and spares the
    # tall matrix of left vectors that nothing here needs.
    triangle = np.linalg.qr(centred, mode="r")
    _, singular_values, directions = np.linalg.svd(triangle, full_matrices=False)
    variances = singular_values**2 / (len(centred) - 1)
    return Axes(centre, read_only(signed(directions)), read_only(variances))


def signed(directions: Points) -> Points:
    """Each row turned so that its largest entry is positive; near-ties go to the first entry."""
    sizes = np.abs(directions)
    leading = np.argmax(sizes >= sizes.max(axis=1, keepdims=True) * (1 - EQUAL_ENTRIES), axis=1)
    signs = np.sign(directions[np.arange(len(directions)), leading])
    result: Points = directions * signs[:, None] + 0.0  # adding zero clears any −0
    return result


def unit(vector: ArrayLike) -> Points:
    """`vector` at length 1, however long or short it is."""
    advice = "A direction needs one row of finite numbers that are not all zero."
    try:
        values = np.asarray(vector).astype(np.float64, casting="same_kind")
    except (TypeError, ValueError) as error:
        raise ValueError(advice) from error
    largest = np.abs(values).max(initial=0.0)
    if values.ndim != 1 or not 0 < largest < np.inf:
        raise ValueError(advice)
    values = values / largest
    direction: Points = values / np.sqrt(values @ values)
    return direction


def angle_between(u: ArrayLike, v: ArrayLike) -> float:
    """Degrees, from 0 to 90, between the lines along `u` and `v`."""
    first, second = unit(u), unit(v)
    if len(first) != len(second):
        raise ValueError("Give both directions the same number of coordinates.")
    return float(line_angles(first[None], second[None])[0])


def line_angles(first: Points, second: Points) -> Points:
    """`angle_between` for many pairs of unit rows at once."""
    # The arc cosine of a dot product would lose half the digits near 0.
    apart, together = row_lengths(first - second), row_lengths(first + second)
    half: Points = np.arctan2(np.minimum(apart, together), np.maximum(apart, together))
    return np.degrees(2 * half)


def row_lengths(rows: Points) -> Points:
    lengths: Points = np.sqrt(np.vecdot(rows, rows))
    return lengths


def unit_rows(rows: Points) -> Points:
    return rows / row_lengths(rows)[:, None]
