"""Small square scatter plots, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

import htpy as h
import numpy as np
from numpy.typing import NDArray

from pcasom.engine import Points

from ...display.charts import WIDTH
from ...display.marks import CLASS_PALETTE, Style, segments
from ...display.svg import cloud, label, shape, stroke

MOST_POINTS = 400  # a panel is sent again at every step of playback
GAP, CAPTION = 10.0, 14


@dataclass(frozen=True, eq=False)
class Panel:
    """Centred `places`, and perhaps some `lines` through their middle."""

    title: str
    places: Points
    lines: Points | None = None


def few_rows(count: int) -> NDArray[np.intp]:
    return np.linspace(0, count - 1, min(count, MOST_POINTS)).astype(np.intp)


def panels(title: str, shown: Sequence[Panel], colours: NDArray[np.integer], line: Style) -> h.Node:
    side = (WIDTH - GAP * (len(shown) - 1)) / len(shown)

    def drawn(panel: Panel, left: float) -> h.Node:
        middle, up = np.array([left + side / 2, side / 2]), np.array([1, -1])
        # By the farthest point, so that the scale holds still while the cloud turns.
        reach = max(float(np.hypot(*panel.places.T).max()), 1e-300)
        spots = middle + panel.places / reach * up * (side / 2 - 2)
        lines = np.empty((0, 2)) if panel.lines is None else panel.lines
        ends = lines / np.maximum(np.abs(lines).max(axis=1, keepdims=True), 1e-300) * up * side / 2
        return [
            shape(h.rect, x=left, y=0, width=side, height=side, rx=4, fill="#f5f6f9"),
            cloud(spots, colours, CLASS_PALETTE, side / 48, 0.8),
            stroke(segments(middle - ends, middle + ends).reshape(-1, 2), line),
            label(panel.title, middle[0], side + CAPTION - 3, "middle"),
        ]

    return h.svg(
        ".chart", viewBox=f"0 0 {WIDTH} {side + CAPTION:.0f}", role="img", aria_label=title
    )[(drawn(panel, number * (side + GAP)) for number, panel in enumerate(shown))]
