"""R of the QR factorisation of tall data: a small square with the same singular values and axes.

The Cholesky factor of XᵀX is R, at a tenth of the cost, but it loses the digits of any column
that the others nearly determine. A second pass wins a few back; beyond that, QR itself is used.
"""

import numpy as np

from ..arrays import Points

SMALL = 20_000  # values, up to which nothing beats the plain way
# A column's inflation is its sum of squares, over that of its part which the others cannot give.
ONE_PASS_INFLATION, TWO_PASS_INFLATION = 1e2, 1e6
BLOCK_VALUES = 32_000  # stay in the processor's cache


def plain_triangle(rows: Points) -> Points:
    return np.asarray(np.linalg.qr(rows, mode="r"))


def triangle(rows: Points) -> Points:
    """Makes no copy of the whole data."""
    m, d = rows.shape
    if d <= 2 or m * d <= SMALL or m <= d:
        return plain_triangle(rows)
    height = max(BLOCK_VALUES // d, 4 * d)
    parts = [rows[i : i + height] for i in range(0, m, height)]
    factor = _by_cholesky(rows, parts)
    if factor is None:
        factor = rows[:0]
        for part in parts:  # the rows so far can be replaced by their own R
            factor = plain_triangle(np.vstack([factor, part]))
    return factor


def _by_cholesky(rows: Points, parts: list[Points]) -> Points | None:
    scatter = rows.T @ rows
    blank = np.flatnonzero(scatter.diagonal() == 0)  # constant columns stand aside meanwhile
    scatter[blank, blank] = 1
    try:
        factor = np.linalg.cholesky(scatter, upper=True)
    except np.linalg.LinAlgError:
        return None
    inverse = np.linalg.inv(factor)
    inflation = (scatter.diagonal() * np.vecdot(inverse, inverse)).max()
    if not inflation <= TWO_PASS_INFLATION:
        return None
    if inflation > ONE_PASS_INFLATION:  # X R⁻¹ is nearly orthonormal, so its own factor is accurate
        scatter = np.zeros_like(scatter)
        for part in parts:
            whitened = part @ inverse
            scatter += whitened.T @ whitened
        scatter[blank, blank] = 1
        factor = np.linalg.cholesky(scatter, upper=True) @ factor
    factor[blank, blank] = 0
    return np.asarray(factor, dtype=np.float64)
