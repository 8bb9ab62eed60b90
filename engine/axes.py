"""The exact principal axes, by singular value decomposition of the centred data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Points, read_only

EQUAL_VARIANCES = 1e-9
EQUAL_ENTRIES = 1e-9
NO_VARIANCE = 1e-26  # a smaller share of the greatest variance is the SVD's round-off
CLEAR_OF_SPAN = 1e-6  # squared length that a projected coordinate axis needs, to give a direction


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
        tied = np.count_nonzero(self.variances >= self.variances[0] * (1 - EQUAL_VARIANCES))
        return self.directions[:tied]

    @property
    def has_preferred_direction(self) -> bool:
        """False where the two largest variances agree, as on a ring."""
        return len(self.leading) == 1

    @property
    def remaining(self) -> Points:
        """The share of the variance that the first 1, 2, … axes leave: none can leave less."""
        left: Points = np.append(self.variances[:0:-1].cumsum()[::-1], 0) / self.variances.sum()
        return left

    def error(self, v: Points) -> float:
        """Degrees from the unit vector `v` to the nearest direction of greatest variance."""
        along = self.leading @ v
        across = v - along @ self.leading
        return float(np.degrees(np.arctan2(np.linalg.norm(across), np.linalg.norm(along))))

    def without(self, v: Points) -> "Axes":
        """The axes of what is left of the data, once its part along the leading `v` is removed."""
        tied, rest = self.leading, self.directions[1:]
        if len(tied) > 1:
            others = _coordinate_basis(len(tied) - 1, within=tied, outside=v[None])
            rest = np.vstack([signed(others), self.directions[len(tied) :]])
        return Axes(self.centre, rest, self.variances[1:])


def exact_axes(centre: Points, rows: Points, m: int) -> Axes:
    """`rows` are the m centred points, or any others with the same scatter matrix."""
    if len(rows) < rows.shape[1] and len(centre) > 2:  # LAPACK is quicker on a tall matrix
        columns, singular_values, _ = np.linalg.svd(rows.T, full_matrices=False)
        directions = columns.T
    else:
        _, singular_values, directions = np.linalg.svd(rows, full_matrices=False)
    variances = singular_values**2 / (m - 1)
    variances[variances < NO_VARIANCE * variances[0]] = 0
    # Within a tie, an SVD's choice hangs on round-off, and so on the order of the rows.
    for tie in ties(variances):
        earlier, tied = directions[: tie.start], directions[tie.start : tie.stop]
        if variances[tie.start] == 0 and len(centre) - tie.start > 1:
            tied[:] = _coordinate_basis(len(tie), within=None, outside=earlier)
        elif len(tie) > 1:
            tied[:] = _coordinate_basis(len(tie), within=tied, outside=earlier[:0])
    return Axes(centre, read_only(signed(directions)), read_only(variances))


def ties(variances: Points) -> list[range]:
    """The indices of falling `variances`, in runs of equal ones."""
    drops = -np.diff(variances) > EQUAL_VARIANCES * variances[:-1]
    ends = [*(np.flatnonzero(drops) + 1).tolist(), len(variances)]
    return list(map(range, [0, *ends], ends))


def _coordinate_basis(count: int, within: Points | None, outside: Points) -> Points:
    """The coordinate axes in order, projected into a subspace and made orthonormal.

    The subspace lies `within` the span of some orthonormal rows, and at right angles to others.
    """
    taken, d = outside.shape
    basis = np.vstack([outside, np.zeros((count, d))])

    def projected(v: Points) -> Points:
        v = v if within is None else (within @ v) @ within
        left: Points = v - (basis[:taken] @ v) @ basis[:taken]
        return left

    room = (1 if within is None else np.square(within).sum(axis=0)) - np.square(outside).sum(axis=0)
    for j in range(d):
        if room[j] > CLEAR_OF_SPAN and taken < len(basis):
            v = unit(projected(projected(np.eye(1, d, j)[0])))  # twice, to clear round-off
            basis[taken], room, taken = np.where(np.abs(v) < 1e-14, 0.0, v), room - v**2, taken + 1
    return basis[len(outside) :]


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
