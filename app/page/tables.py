"""What a program may put on the desk: an array, a data frame, or what `read_points` gave."""

from dataclasses import replace
from typing import Any

import numpy as np

from pcasom.datasets import CLASS_COLOURS, PointSet
from pcasom.datasets.pictures import with_pictures
from pcasom.engine.arrays import checked_rows


def point_set(table: Any) -> PointSet:
    if isinstance(table, PointSet):
        return replace(table, points=table.points.copy())
    if hasattr(table, "columns"):  # pandas and polars alike, without importing either
        data = _from_frame(table)
    else:
        rows = checked_rows(table, "points")
        data = PointSet(rows if len(rows) else np.empty((0, 2)))
    return with_pictures(data) if len(data.points) else data


def _from_frame(table: Any) -> PointSet:
    texts = [name for name in table.columns if _is_text(table[name])]
    if texts[1:]:
        raise ValueError(
            f"The columns “{texts[0]}” and “{texts[1]}” both hold text. "
            "Keep at most one of them, to name the classes."
        )
    numbers = [name for name in table.columns if name not in texts]
    rows = checked_rows(table[numbers], "points", len(numbers))
    names = [str(name) for name in numbers]
    if not texts:
        return PointSet(rows, names=names)
    labels, classes = np.unique([str(label) for label in table[texts[0]]], return_inverse=True)
    if len(labels) >= CLASS_COLOURS:
        return PointSet(rows, names=names, row_names=labels[classes].tolist())
    key = ["", *labels.tolist()]  # colour 0 is the grey of points that have no class
    return PointSet(rows, classes + 1, names=names, colour_name=str(texts[0]), colour_labels=key)


def _is_text(column: Any) -> bool:
    values = np.asarray(column)
    return values.dtype.kind in "OU" and any(isinstance(value, str) for value in values)
