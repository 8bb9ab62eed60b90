"""A whole picture of a map: one sheet of cells, or a sheet for each variable."""

from functools import lru_cache
from math import ceil

import htpy as h

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from pcasom.engine import Lattice

from ...display.caching import rendered_once
from ...display.charts import WIDTH
from ..context import Context
from . import pictures
from .pictures import Seen
from .sheet import Sheet

PLANES_A_PAGE = 16
MARGIN = 8.0
MUTED = "#566070"


def planes_on_view(context: Context) -> range:
    """Those whose planes are on view."""
    count = context.data.variables
    first = max(min(context.map.first_variable - 1, count - PLANES_A_PAGE), 0)
    return range(first, min(first + PLANES_A_PAGE, count))


@lru_cache(maxsize=32)
def _layout(lattice: Lattice, planes: int, large: bool) -> tuple[list[Sheet], float]:
    """One sheet, or one for each of so many `planes`, and the height of the whole picture."""
    width, margin = (DESK_WIDTH, MARGIN) if large else (WIDTH, 1.0)
    if not planes:
        height = DESK_HEIGHT if large else Sheet(lattice, 0, 0, width, 0.8 * width).size[1] + 2
        return [Sheet(lattice, margin, margin, width - 2 * margin, height - 2 * margin)], height
    height, text = (DESK_HEIGHT, 17) if large else (1.15 * width, 11)

    def tiled(across: int) -> list[Sheet]:
        wide, high = width / across, height / ceil(planes / across)
        if not large:
            high = min(high, Sheet(lattice, 0, 0, wide - 6, wide - 6).size[1] + 2 * text + 3)
        corners = ((n % across * wide + 3, n // across * high + text) for n in range(planes))
        return [Sheet(lattice, x, y, wide - 6, max(high - 2 * text - 3, 1)) for x, y in corners]

    sheets = max(map(tiled, range(1, planes + 1)), key=lambda each: each[0].size.prod().round())
    return sheets, height if large else sheets[-1].y + sheets[-1].height + text + 3


def sheets_of(seen: Seen, context: Context, large: bool) -> tuple[list[Sheet], float]:
    planes = len(planes_on_view(context)) if pictures.chosen(context) == "planes" else 0
    return _layout(seen.step.lattice, planes, large)


@rendered_once
def painted(seen: Seen, picture: str, variables: range, large: bool) -> h.Node:
    sheets, _ = _layout(seen.step.lattice, len(variables) * (picture == "planes"), large)
    if picture != "planes":
        return pictures.PAINTERS[picture](seen, sheets[0])
    size, pairs = 12.0 if large else 8.5, zip(sheets, variables, strict=True)
    return h.g(fill=MUTED)[(pictures.plane(seen, *pair, size) for pair in pairs)]
