"""ICA in three pictures: the data, whitened, and turned. Signals are also shown as waves."""

import htpy as h
import numpy as np

from pcasom.datasets import PointSet, default_names
from pcasom.engine import Points, SourcesStep

from ...display.charts import WIDTH
from ...display.controls import card
from ...display.marks import PALETTE, Style
from ...display.svg import stroke
from ..reading import Reading
from .panels import Panel, few_rows, panels

MOMENTS, MOST_WAVES, WAVE_HEIGHT = 276, 4, 24
SMOOTH = 0.8  # the correlation of each row with the next, from which the rows are taken for moments


def unmixing_card(seen: Reading[SourcesStep]) -> h.Node:
    step, cloud, context = seen.step, seen.cloud, seen.context
    if len(step.turn) < 2:
        return None
    rows, line = few_rows(len(cloud)), Style(context.look.colour, 1.3)
    points, along = cloud.points[rows], context.lens.along
    three = (
        Panel("The data", along(cloud.centred[rows]), along(step.directions[:2])),
        Panel("Whitened", step.whitened(points)[:, :2], step.turn[:2, :2]),
        Panel("Turned", step.transform(points)[:, :2], np.eye(2)),
    )
    pictures = [panels("The data, whitened, and turned", three, context.data.colours[rows], line)]
    if _is_series(context.data, cloud.centred):
        pictures += _waves("As recorded", cloud.centred[:MOMENTS], Style(PALETTE["Grey"], 1.3))
        pictures += _waves("Unmixed", step.transform(cloud.points[:MOMENTS]), line)
    return card("Unmixing", pictures, corner=h.span(".muted")[f"step {seen.index:,}"])


def _is_series(data: PointSet, centred: Points) -> bool:
    """A brush leaves its points in order too, but they have no names."""
    is_named = data.names != default_names(data.variables)
    first = centred[:MOMENTS] - centred[:MOMENTS].mean(axis=0)
    likeness = (first[1:] * first[:-1]).sum(axis=0)
    return is_named and bool((likeness >= SMOOTH * np.square(first).sum(axis=0)).all())


def _waves(title: str, columns: Points, style: Style) -> list[h.Node]:
    waves = columns.T[:MOST_WAVES]
    waves = waves / np.maximum(np.abs(waves).max(axis=1, keepdims=True), 1e-300)
    across, box = np.linspace(0, WIDTH, len(columns)), f"0 0 {WIDTH} {WAVE_HEIGHT * len(waves)}"
    drawn = (
        stroke(np.column_stack([across, WAVE_HEIGHT * (row + 0.5 - 0.44 * wave)]), style)
        for row, wave in enumerate(waves)
    )
    return [h.h3[title], h.svg(".chart", viewBox=box, role="img", aria_label=title)[drawn]]
