"""The toggles of "See why", and the figures that go with each overlay."""

import re
from collections.abc import Iterator
from functools import lru_cache

import htpy as h
import numpy as np
from latex2mathml.converter import convert
from markupsafe import Markup

from pcasom.engine import NeuralStep

from ..display.charts import WIDTH, histogram
from ..display.controls import card, does, icon_button, toggle
from ..display.figures import number, percent
from ..display.svg import label, swatch
from ..state import State
from ..state.readings import SAMPLE_SIZE, Reading, Tangle, pin_scores, reading, slopes
from ..state.settings import OVERLAYS
from .overlay_marks import EXACT, X_ON_Y, Y_ON_X, pin_style
from .region import view

NEGATIVE = re.compile(r"([(,=]\s*)(-[\d.]+)")
TIPS = {
    "residuals": "A line from each point to its nearest place on the model",
    "owners": "Which node owns each point, and where each node moves next",
    "exact_axes": "The principal axes by SVD, and the covariance ellipse",
    "regression": "The regressions of y on x and of x on y",
    "projections": "The points' positions along the first axis",
    "formula": "The rule, with this step's numbers",
    "own_line": "Drag a line, and compare its error with PCA's",
}
SCALED = "The network sees x scaled to a mean squared length of 1."
TOPOGRAPHIC_TIP = "The share of points whose two nearest nodes are not neighbours in the chain"


@view
def why(state: State) -> h.Node:
    if state.tab == "std":
        return None
    chips = (toggle(state, name, "chip", title=TIPS[name]) for name in OVERLAYS)
    panel = toggle(state, "side_panel", "chip", id="side-toggle") if state.projector else None
    return card("See why", h.div(".buttons")[chips, panel])


@view
def details(state: State) -> h.Node:
    seen = reading(state)
    if seen is None or state.tab == "std":
        return None
    stepwise = list(_for_step(state, seen)) if seen.run.done else []
    parts = [h.div(".stepwise")[stepwise] if stepwise else None, *_for_data(state, seen)]
    return h.section(".card.details", aria_label="Figures")[parts] if any(parts) else None


def _for_step(state: State, seen: Reading) -> Iterator[h.Node]:
    if seen.step is None and (state.formula or state.residuals):
        yield h.p(".muted")[f"Set a start or press Learn on the {state.family.label} tab."]
    if state.formula and seen.step:
        yield h.div("#formula")[map(_typeset, seen.working)]
        yield h.p(".muted")[SCALED] if isinstance(seen.step, NeuralStep) else None
    if state.residuals and seen.fvu is not None:
        yield _variance_bar(seen.fvu)
    if state.projections:
        yield _projections(seen)
    if state.owners:
        hint = "A node that will move has an arrow. Point at one for its neighbourhood weights."
        yield h.p(".muted")[hint if seen.nodes is not None else "Owners need a SOM or a GSOM."]
    if seen.tangle:
        yield _facts(
            ("Chain length", number(seen.tangle.length)),
            (
                h.abbr(title=TOPOGRAPHIC_TIP)["Topographic error"],
                percent(seen.tangle.topographic_error),
            ),
        )
    if len(seen.cloud) > SAMPLE_SIZE and (state.residuals or state.owners or state.projections):
        yield h.p(".muted")[
            f"Drawn for {SAMPLE_SIZE:,} of the {len(seen.cloud):,} points. The figures use all."
        ]


def _for_data(state: State, seen: Reading) -> Iterator[h.Node]:
    if state.exact_axes:
        first, second = (number(variance) for variance in seen.cloud.axes.variances)
        yield _facts(("Variances on the axes", f"{first} and {second}"))
        yield h.p(".muted")["The ellipse reaches two standard deviations."]
    if state.regression:
        names = ("Slope, y on x", "Slope, x on y", "Slope, PCA")
        rows = zip(names, (Y_ON_X, X_ON_Y, EXACT), slopes(seen.cloud), strict=True)
        yield _facts(*(([swatch(style), name], _slope(slope)) for name, style, slope in rows))
    for index, score in enumerate(pin_scores(state)):
        yield h.div(".pin")[
            swatch(pin_style(score.pin)),
            h.b[score.pin.label],
            h.span(".muted")[_tangle(score.tangle)],
            icon_button("close", f"Remove {score.pin.label}", does("unpin", index=index)),
        ]


def _slope(slope: float) -> str:
    return "none" if np.isnan(slope) else "vertical" if np.isinf(slope) else number(slope)


def _tangle(tangle: Tangle | None) -> str:
    if tangle is None:
        return "pinned"
    return f"length {number(tangle.length)}, topogr. {percent(tangle.topographic_error)}"


def _facts(*rows: tuple[h.Node, str]) -> h.Node:
    return h.dl[([h.dt[name], h.dd[value]] for name, value in rows)]


@lru_cache(maxsize=256)
def _typeset(latex: str) -> Markup:
    """The LaTeX is the engine's own, and holds no text of a user's."""
    signed = NEGATIVE.sub(r"\1{\2}", latex)  # or a sign would be spaced as a subtraction
    return Markup(convert(signed.replace(r"\frac", r"\dfrac")))


def _variance_bar(fvu: float) -> h.Node:
    explained = max(1 - fvu, 0)
    return h.div("#variance")[
        h.div(".split")[h.i(style=f"width:{100 * explained:.2f}%")],
        h.p(".ends")[
            h.span[f"Explained {_complement(fvu)}"], h.span[f"Unexplained {percent(fvu)}"]
        ],
    ]


def _complement(fvu: float) -> str:
    """To as many decimals as `percent` gives the FVU, so that the two add up to 100."""
    decimals = len(percent(fvu).partition(".")[2].partition("e")[0].rstrip("%"))
    return f"{100 * max(1 - fvu, 0):.{decimals}f}%"


def _projections(seen: Reading) -> h.Node:
    counts, _ = np.histogram(seen.projections, 33, (-seen.reach, seen.reach))
    title = "Projections on the first axis"
    return [
        h.h3[title],
        h.svg(".chart", viewBox=f"0 0 {WIDTH} 70", role="img", aria_label=title)[
            histogram(counts.tolist(), 56.0),
            label(f"{percent(seen.projected_share)} of the variance", WIDTH - 6, 10, "end"),
            label(number(-seen.reach), 6, 68),
            label("0", WIDTH / 2, 68, "middle"),
            label(number(seen.reach), WIDTH - 6, 68, "end"),
        ],
    ]
