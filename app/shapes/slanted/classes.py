"""Where each class falls along DCA's line, and along PCA's."""

import htpy as h
import numpy as np
from numpy.typing import NDArray

from pcasom.engine import DiscriminantStep, Points

from ...display.charts import WIDTH
from ...display.controls import card
from ...display.figures import number
from ...display.marks import CLASS_PALETTE, Style
from ...display.svg import polyline, shape, swatch
from ..pca_line import PCA_LINE
from ..reading import Reading
from .panels import Panel, few_rows, panels

BINS, HEIGHT = 40, 40


def classes_card(seen: Reading[DiscriminantStep]) -> h.Node:
    cloud, colours, own = (
        seen.cloud,
        seen.context.data.colours,
        Style(seen.context.look.colour, 2.2),
    )
    by_pca, by_dca = cloud.centred @ cloud.axes.directions[:2].T, seen.step.transform(cloud)
    planes, method = None, seen.context.method
    if by_dca.shape[1] > 1:
        rows = few_rows(len(cloud))
        scaled = by_dca[rows, :2] / np.maximum(by_dca[:, :2].std(axis=0), 1e-300)
        pair = Panel("PCA's first two", by_pca[rows]), Panel("DCA's first two", scaled)
        planes = panels("The classes in each method's plane", pair, colours[rows], own)
    elif cloud.dimension > 2 and len(np.unique(colours)) > 2 and vars(method)["components"] == 1:
        planes = h.p(".muted")["Set Directions to 2 to see the classes in a plane."]
    return card(
        "Classes",
        _spread(
            [swatch(PCA_LINE), "Along PCA's line"],
            "PCA's",
            by_pca[:, 0],
            colours,
            seen.step.pca_separation,
        ),
        _spread(
            [swatch(own), "Along DCA's"],
            "DCA's",
            by_dca[:, 0],
            colours,
            float(seen.step.separations[0]),
        ),
        planes,
        corner=h.span(".muted")[f"step {seen.index:,}"],
    )


def _spread(
    heading: h.Node, whose: str, scores: Points, colours: NDArray[np.integer], ratio: float
) -> h.Node:
    """A histogram for each class, one over another."""
    reach = max(float(np.abs(scores).max()), 1e-300)
    counts = {
        colour: np.histogram(scores[colours == colour] / reach, BINS, (-1, 1))[0]
        for colour in np.unique(colours).tolist()
    }
    tallest = max(heights.max() for heights in counts.values())
    edges = np.linspace(1, WIDTH - 1, BINS + 1).repeat(2)

    def hump(colour: int) -> h.Node:
        heights = np.pad(counts[colour].repeat(2), 1) / tallest * (HEIGHT - 3)
        outline, paint = np.column_stack([edges, HEIGHT - 1 - heights]), CLASS_PALETTE[colour]
        return shape(h.path, d=polyline(outline), fill=paint, fill_opacity=0.45, stroke=paint)

    told = f"separation {number(round(ratio, 4))}"
    title = f"The classes along {whose} line"
    return [
        h.h3[h.span[heading], h.span(".legend")[told]],
        h.svg(".chart", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title)[
            map(hump, counts)
        ],
    ]
