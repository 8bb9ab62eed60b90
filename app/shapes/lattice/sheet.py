"""Where a lattice's cells lie in a picture. As on the desk, row 1 is at the bottom."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import htpy as h
import numpy as np

from pcasom.engine import Lattice, Points
from pcasom.engine.arrays import Indices

from ...display.images import WHITE, png_address
from ...display.svg import shape

SQUARE: Points = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
HEXAGON: Points = np.array([(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]) / (
    2,
    2 * np.sqrt(3),
)
THINNEST = 0.12  # of its box: a long chain's cells are stretched across it, to be seen
RASTER = 160


@dataclass(frozen=True)
class Sheet:
    """The lattice, as large as fits in the middle of a box."""

    lattice: Lattice
    x: float
    y: float
    width: float
    height: float

    @property
    def _corners(self) -> Points:
        return HEXAGON if self.lattice.hexagonal else SQUARE

    @cached_property
    def _extent(self) -> Points:
        extent: Points = np.ptp(self.lattice.places, axis=0) + np.ptp(self._corners, axis=0)
        return extent

    @cached_property
    def pitch(self) -> Points:
        """Pixels for one step on the lattice, across and down."""
        fitting = np.array([self.width, self.height]) / self._extent
        pitch: Points = np.maximum(fitting.min(), THINNEST * fitting)
        return pitch

    @property
    def size(self) -> Points:
        return self.pitch * self._extent

    @property
    def middle(self) -> Points:
        return np.array([self.x + self.width / 2, self.y + self.height / 2])

    @cached_property
    def centres(self) -> Points:
        places = self.lattice.places
        centres: Points = self.middle + (places - places.max(axis=0) / 2) * self.pitch * (1, -1)
        return centres

    def cell_at(self, spot: Points) -> int | None:
        if (np.abs(spot - self.middle) > self.size / 2).any():
            return None
        return int(np.square((self.centres - spot) / self.pitch).sum(axis=1).argmin())

    @cached_property
    def _rim(self) -> str:
        sides = np.diff(self._corners * self.pitch, axis=0)
        return "l" + " ".join(f"{x:g} {y:g}" for x, y in sides.round(2).tolist()) + "z"

    def outline(self, cell: int) -> str:
        x, y = self.centres[cell] + self._corners[0] * self.pitch
        return f"M{x:.1f} {y:.1f}{self._rim}"

    def image(self, pixels: Points, size: Points | None = None, **attributes: str) -> h.Node:
        """(height, width, 3) colours, stretched over the sheet."""
        width, height = (self.size if size is None else size).tolist()
        x, y = (self.middle - (width / 2, height / 2)).tolist()
        box = {"x": x, "y": y, "width": width, "height": height, "preserveAspectRatio": "none"}
        return shape(h.image, href=png_address(pixels), **box, **attributes)

    def painted(self, colours: Points) -> h.Node:
        """One small image of all the cells, where so many shapes would be slow to send."""
        return self.image(np.vstack([colours, WHITE])[_raster(self.lattice)])


@lru_cache(maxsize=16)
def _raster(lattice: Lattice) -> Indices:
    """The cell at each pixel of an image of the lattice, or −1 between a hexagonal rim's teeth."""
    rows, columns = lattice.rows, lattice.columns
    if not lattice.hexagonal:
        grid: Indices = np.arange(len(lattice)).reshape(rows, columns)[::-1]
        return grid.repeat(-(-RASTER // rows), axis=0).repeat(-(-RASTER // columns), axis=1)
    low, high = HEXAGON.min(axis=0), lattice.places.max(axis=0) + HEXAGON.max(axis=0)
    across = np.linspace(low[0], high[0], max(2 * RASTER, 2 * columns))
    up = np.linspace(high[1], low[1], max(2 * RASTER, 2 * rows))[:, None]
    # A pixel belongs to the nearer of two cells: one in the row below it, and one in the row above.
    row = np.floor(up / lattice.row_height) + np.array([0, 1])[:, None, None]
    column = np.round(across - row % 2 / 2)
    gaps = (across - column - row % 2 / 2) ** 2 + (up - row * lattice.row_height) ** 2
    inside = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
    cells = np.where(inside, row * columns + column, -1).astype(np.intp)
    nearer: Indices = np.where(gaps[0] <= gaps[1], cells[0], cells[1])
    return nearer
