"""Tables as numbers, and refusals that name the column at fault."""

from datetime import date, timedelta

import numpy as np
from numpy.typing import ArrayLike, NDArray

LARGEST_COORDINATE = 1e60  # leaves room to square a coordinate and divide by a tiny variance
LAYOUT = "Give the {} as rows of real numbers, all of one length, like [[0, 0], [1, 2]]."
TIMES = (date, timedelta, np.datetime64, np.timedelta64)


def column_names(table: object) -> tuple[str, ...] | None:
    """A data frame's names. An array has none."""
    names = getattr(table, "column_names", getattr(table, "columns", None))
    return None if names is None else tuple(map(str, names))


def as_numbers(table: ArrayLike, noun: str) -> NDArray[np.float64]:
    """`table` as finite floats, copied only if it must be. `noun` is plural, such as "points"."""
    try:
        cells = np.asarray(table)
    except (TypeError, ValueError) as error:
        raise ValueError(LAYOUT.format(noun)) from error
    if cells.shape[:1] == (0,):
        return np.empty((0, 0))
    if cells.ndim != 2 or cells.shape[1] == 0 or cells.dtype.kind in "cV":
        raise ValueError(LAYOUT.format(noun))
    if cells.dtype.kind in "fiub":
        numbers = cells.astype(np.float64, copy=False)
    else:
        numbers = np.column_stack([_column(table, cells, j, noun) for j in range(cells.shape[1])])
    if np.ma.is_masked(table):
        numbers = np.where(np.ma.asarray(table).mask, np.nan, numbers)
    flat = numbers.ravel("K")
    if not np.vdot(flat, flat) <= LARGEST_COORDINATE**2:  # one quick pass, which NaN fails too
        _check_range(table, numbers, noun)
    return numbers


def as_classes(labels: ArrayLike, m: int) -> NDArray[np.intp]:
    """Labels of any kind, numbered from 0 in the order in which they first appear."""
    cells = np.asarray(labels)
    if cells.shape != (m,):
        raise ValueError(f"Give one label for each of the {m:,} points, as a list or a column.")
    values = cells.tolist()
    numbers = {label: number for number, label in enumerate(dict.fromkeys(values))}
    if any(map(_is_gap, numbers)):
        raise ValueError("Some points have no label. Give them one, or leave them out.")
    return np.array([numbers[label] for label in values], dtype=np.intp)


def _is_gap(cell: object) -> bool:
    return cell is None or str(cell) in ("nan", "<NA>", "NaT")  # the marks of numpy and pandas


def _column(table: object, cells: NDArray[np.generic], j: int, noun: str) -> list[float]:
    numbers = []
    for cell in cells[:, j]:
        if _is_gap(cell):
            numbers.append(np.nan)
        elif isinstance(cell, TIMES):  # numpy would count them in whatever unit they are stored in
            raise ValueError(
                f"The {noun} have dates or times in {_name(table, j)}. "
                "Turn those into numbers, such as days, or leave the column out."
            )
        else:
            try:
                numbers.append(float(cell))
            except (TypeError, ValueError, OverflowError) as error:
                raise ValueError(
                    f"Give the {noun} as rows of real numbers: {_name(table, j)} holds "
                    f"{str(cell)[:30]!r}. Mend that, or leave the column out."
                ) from error
    return numbers


def _check_range(table: object, numbers: NDArray[np.float64], noun: str) -> None:
    faults = ~(np.abs(numbers) <= LARGEST_COORDINATE)
    if not faults.any():
        return
    row, j = divmod(int(faults.argmax()), numbers.shape[1])
    where = f"first in row {row + 1:,}, {_name(table, j)}"
    if np.isfinite(numbers[row, j]):
        beyond = f"a coordinate beyond {LARGEST_COORDINATE:g}"
        raise ValueError(f"Some {noun} have {beyond}, {where}. Use larger units.")
    raise ValueError(f"Some {noun} have a missing or infinite coordinate, {where}. Remove those.")


def _name(table: object, j: int) -> str:
    names = column_names(table)
    return f"column {names[j]!r}" if names else f"column {j + 1}"
