"""A small picture of the points that a table gives, in which a misreading shows at a glance."""

from collections.abc import Iterator

import htpy as h
import numpy as np

from pcasom.datasets import PointSet
from pcasom.datasets.files.cells import clipped

from ...display.date_ticks import date_text
from ...display.figures import number
from ...display.marks import CLASS_PALETTE, INK
from ...display.svg import dots, shape

WIDTH, HEIGHT, MARGIN = 240, 140, 8
MOST_DOTS, SHADES = 1500, 6
IMAGE_ROWS, IMAGE_COLUMNS = 2, 4


def picture(data: PointSet) -> h.Node:
    drawn = _images(data, *data.image) if data.image else _scatter(data)
    caption = "The first rows" if data.image else [_axis(data, 0, "→"), _axis(data, 1, "↑")]
    label = "The first images" if data.image else "The points in their first two variables"
    return h.figure[
        h.svg(viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=label)[drawn],
        h.figcaption[caption],
    ]


def _axis(data: PointSet, index: int, arrow: str) -> h.Node:
    values, text = data.points[:, index], date_text if index in data.dates else number
    span = f"{text(values.min())} to {text(values.max())}"
    return h.div[f"{arrow} ", h.b[clipped(data.names[index], 24)], f" {span}"]


def _scatter(data: PointSet) -> Iterator[h.Node]:
    """Each axis has its own scale here, and the outermost points are always drawn."""
    points = data.points[:, :2] / 2  # halves, whose differences cannot overflow
    spread = np.linspace(0, len(points) - 1, MOST_DOTS).astype(int)
    rows = np.unique([*spread, *points.argmin(axis=0), *points.argmax(axis=0)])
    low, span = points.min(axis=0), np.ptp(points, axis=0)
    shares = np.divide(points[rows] - low, span, out=np.full((len(rows), 2), 0.5), where=span > 0)
    places = (MARGIN, HEIGHT - MARGIN) + shares * (WIDTH - 2 * MARGIN, 2 * MARGIN - HEIGHT)
    colours = data.colours[rows]
    for colour in np.unique(colours):
        yield dots(
            places[colours == colour], CLASS_PALETTE[colour], 5 if len(rows) < 300 else 3, 0.8
        )


def _images(data: PointSet, height: int, width: int) -> Iterator[h.Node]:
    images = data.points[: IMAGE_ROWS * IMAGE_COLUMNS] / 2
    shades = np.rint((images - images.min()) / (np.ptp(images) or 1) * SHADES)
    cell = WIDTH / IMAGE_COLUMNS
    for place, image in enumerate(shades.reshape(-1, height, width)):
        x, y = place % IMAGE_COLUMNS * cell + 4, place // IMAGE_COLUMNS * (cell + 4) + 12
        paths = (
            shape(
                h.path,
                d="".join(f"M{c} {r}h1v1h-1z" for r, c in np.argwhere(image == shade).tolist()),
                opacity=shade / SHADES,
            )
            for shade in range(1, SHADES + 1)
        )
        moved = f"translate({x} {y}) scale({(cell - 8) / width:.3f})"
        yield h.g(transform=moved, fill=INK, shape_rendering="crispEdges")[paths]
