"""Which columns are variables, which gives the classes, and which names the rows."""

import re
from dataclasses import dataclass

import numpy as np

from ..limits import CLASS_COLOURS
from ..pictures import IMAGE_SHAPES
from ..point_set import Floats
from .colouring import holds_palette_numbers, saved_labels
from .columns import Column
from .layout import Layout

_ID_NAME = re.compile(r"(?i:(.*[ _.])?id)|.*[a-z]I[Dd]")
_INDEX_NAME = re.compile(
    r"(?i)#|№|no\.?|nr\.?|idx|index|key|rank|level_0|obs|row[ ._]?(names?)?|unnamed: \d+|\.\.\.1"
)
_AXIS = re.compile(r"(?i)(x\d?|t|time|year|month|week|day|hour|minute|second|age|step|epoch)s?\b")
_CLASS_NAME = re.compile("(?i)class|label|target|species|group|kind|type|category|cluster|digit")


@dataclass(frozen=True)
class Roles:
    """Columns by their index. The last two hold numbers that were not taken as variables."""

    variables: list[int]
    colour: int | None
    name: int | None
    identifiers: list[int]
    gappy: list[int]


def find_roles(columns: list[Column], layout: Layout) -> Roles:
    numeric = {i: c.values for i, c in enumerate(columns) if c.values is not None}
    palette = [i for i in numeric if holds_palette_numbers(columns[i])][-1:]
    labels = [i + 1 for i in palette if saved_labels(columns, i) is not None]
    rest = {i: v[~np.isnan(v)] for i, v in numeric.items() if i not in palette + labels}
    if layout.is_saved and len(rest) > 1:
        return Roles(list(rest), (*palette, None)[0], 0 if 0 in layout.texts else None, [], [])
    ids = [i for i in rest if _is_identifier(columns, i, rest)]
    rest = {i: values for i, values in rest.items() if i not in ids}
    codes = [i for i in rest if _is_class(columns[i], i, rest)]

    # Each column joins in turn, the fullest first, for as long as half of the rows stay whole.
    fullest = sorted((i for i in rest if i not in codes), key=lambda i: -len(rest[i]))
    whole, gappy = np.ones(columns[0].cells.count, bool), []
    for index in fullest:
        if 2 * (joined := whole & ~np.isnan(numeric[index])).sum() >= len(rest[fullest[0]]):
            whole = joined
        else:
            gappy.append(index)
    variables = list(set(fullest) - set(gappy))
    # A point needs two numbers, so what was passed over is the last resort.
    spare = [i for i in gappy + ids + codes + labels + palette if i in numeric]
    variables = sorted(variables + spare[: max(0, 2 - len(variables))])

    texts = {i: c.cells.sample() for i, c in enumerate(columns) if i not in numeric}
    variety = {i: len(set(sample)) / len(sample) for i, sample in texts.items() if sample}
    named = [i for i in [*codes, *variety] if _CLASS_NAME.fullmatch(columns[i].name)]
    groups = [i for i in variety if variety[i] < 0.7 and 1 < len(set(texts[i])) < CLASS_COLOURS]
    classes = palette + named + (codes + groups + [i for i in variety if i in layout.texts])[::-1]
    colour = next((i for i in classes if i not in variables), None)
    names = [i for i in variety if variety[i] > 0.9 and i not in layout.texts] + ids
    name = next((i for i in names if i not in (colour, *variables, *labels)), None)
    return Roles(variables, colour, name, ids, [i for i in gappy if i not in variables])


def _is_identifier(columns: list[Column], index: int, numeric: dict[int, Floats]) -> bool:
    """Whole numbers that only tell rows apart: by their name, by counting, or as long codes."""
    name, values = columns[index].name, numeric[index]
    is_named = _ID_NAME.fullmatch(name) or _INDEX_NAME.fullmatch(name)
    if (index and not is_named) or columns[index].is_date or (values % 1).any():
        return False
    differ = len(np.unique(values)) >= 0.75 * len(values)
    if is_named or (not name and any(column.name for column in columns)):  # as R and pandas write
        return bool(differ or _ID_NAME.fullmatch(name) or not name)
    if len(values) > 2 and values[0] in (0, 1) and (values == values[0] + range(len(values))).all():
        # R calls its index X once it has read it back.
        return not _AXIS.match(name) or (name == "X" and all(c.name != "Y" for c in columns))
    usual = np.median([np.abs(other[0]) / 2 for i, other in numeric.items() if i] or [0])
    is_long = values.min() > 1e4 and values.max() / 1000 > usual and np.mean(values % 10 == 0) < 0.5
    return bool(not name and differ and is_long)


def _is_class(column: Column, index: int, numeric: dict[int, Floats]) -> bool:
    """A few whole numbers: under the name of a class, or at one end and unlike the measurements."""
    is_named, values = _CLASS_NAME.fullmatch(column.name) is not None, numeric[index]
    is_at_end = index in (next(iter(numeric)), next(reversed(numeric)))
    if not (is_named or (is_at_end and len(numeric) not in IMAGE_SHAPES)):
        return False
    codes, counts = np.unique(values, return_counts=True)
    if (codes % 1).any() or len(codes) > 2 * CLASS_COLOURS or _AXIS.match(column.name):
        return False
    is_counted = codes[0] in (0, 1) and codes[-1] - codes[0] < len(codes)
    if is_named or (column.name and not (is_counted and len(numeric) > 4)):
        return is_named
    if len(numeric) - 1 in IMAGE_SHAPES:
        return bool(counts.max() < 0.7 * len(values))  # a corner pixel is nearly always blank
    usual = np.median([len(np.unique(other)) for other in numeric.values()])
    return bool(1 < len(codes) <= usual / 2)
