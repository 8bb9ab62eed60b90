"""PCA as a lecturer writes it out: the covariance matrix, and variance against angle."""

import htpy as h
import numpy as np

from pcasom.engine import Cloud, Points

from ..display.charts import WIDTH
from ..display.figures import fixed, number
from ..display.marks import Style
from ..display.svg import label, shape, stroke
from .overlay_marks import EXACT

LEFT, RIGHT, TOP, BOTTOM = 40.0, 268.0, 8.0, 66.0
ROUND_OFF = 1e-12


def _covariance(cloud: Cloud) -> Points:
    matrix: Points = cloud.centred.T @ cloud.centred / (len(cloud) - 1)
    deviations = np.sqrt(np.diag(matrix))
    return np.where(np.abs(matrix) < ROUND_OFF * np.outer(deviations, deviations), 0.0, matrix)


def covariance(cloud: Cloud) -> h.Node:
    axes = cloud.axes
    variances = np.where(axes.variances < ROUND_OFF**2 * axes.variances[0], 0.0, axes.variances)
    matrix = h.table(".matrix", aria_label="Covariance matrix")[
        (h.tr[(h.td[number(entry)] for entry in row)] for row in _covariance(cloud))
    ]
    pairs = (
        h.tr[h.td[f"λ{index} = {number(value)}"], h.td[f"v{index} = ({fixed(x)}, {fixed(y)})"]]
        for index, value, (x, y) in zip("₁₂", variances, axes.directions, strict=True)
    )
    tie = "The eigenvalues are equal, so every direction is an eigenvector."
    return h.div("#covariance")[
        h.h3["Covariance matrix"],
        h.div(".equation")[h.i["C"], "=", matrix],
        h.h3["Eigenvalues and eigenvectors"],
        h.table(".eigen")[pairs],
        None if axes.has_preferred_direction else h.p(".muted")[tie],
    ]


def variance_by_angle(cloud: Cloud, direction: Points) -> h.Node:
    """The curve peaks at the first axis, and a dot marks the line in hand."""
    own = np.degrees(np.arctan2(direction[1], direction[0])) % 180
    angles = np.append(np.linspace(0, 180, 61), own)
    units = np.column_stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))])
    variances, top = np.vecdot(units @ _covariance(cloud), units), cloud.axes.variances[0]
    places = np.column_stack(
        [LEFT + (RIGHT - LEFT) * angles / 180, BOTTOM - (BOTTOM - TOP) * variances / top]
    )
    (x, y), title = places[-1].tolist(), "Variance against angle"
    return [
        h.h3[title, h.span("#angle.legend")[f"{number(max(variances[-1], 0))} at {own:.0f}°"]],
        h.svg(".chart", viewBox=f"0 0 {WIDTH} 80", role="img", aria_label=title)[
            h.path(".rule", d=f"M{LEFT} {TOP}H{RIGHT}M{LEFT} {BOTTOM}H{RIGHT}"),
            label(number(top), LEFT - 4, TOP + 3.5, "end"),
            label("0", LEFT - 4, BOTTOM + 3.5, "end"),
            (label(f"{a}°", LEFT + (RIGHT - LEFT) * a / 180, 78, "middle") for a in (0, 90, 180)),
            stroke(places[:-1], Style(EXACT.colour, 1.6)),
            shape(h.circle, cx=x, cy=y, r=4.5, class_="handle"),
        ],
    ]
