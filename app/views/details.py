"""The figures that go with the toggles of "See why", and with pins."""

import re
from collections.abc import Iterator
from dataclasses import asdict
from functools import lru_cache

import htpy as h
import numpy as np
from latex2mathml.converter import convert
from markupsafe import Markup

from pcasom.engine import Cloud

from ..display.charts import WIDTH, histogram
from ..display.controls import does, enlarger, icon_button
from ..display.figures import number, percent, with_unit
from ..display.svg import label, swatch
from ..shapes.reading import SAMPLE_SIZE
from ..state import State
from ..state.readings import (
    Projections,
    facts,
    line_in_hand,
    own_line_fvu,
    pin_scores,
    projections,
    reading,
    slopes,
)
from ..state.scene import Pin
from . import blackboard
from .overlay_marks import EXACT, OWN_LINE, X_ON_Y, Y_ON_X, pin_style
from .region import view

NEGATIVE = re.compile(r"([(,=]\s*)(-[\d.]+)")


def _figure(name: str, *body: h.Node) -> h.Node:
    """The page scrolls to one that is new."""
    return h.div(data_figure=name)[body]


@view
def details(state: State) -> h.Node:
    cloud = state.working.spread_cloud
    if cloud is None or state.tab == "std":
        return None
    stepwise = list(filter(None, _for_step(state, cloud))) if state.run.done else []
    parts = [h.div(".stepwise")[stepwise] if stepwise else None, *_for_data(state, cloud)]
    if not any(parts):
        return None
    return h.section(".card.details", aria_label="Figures")[enlarger("Figures"), parts]


def _for_step(state: State, cloud: Cloud) -> Iterator[h.Node]:
    seen, shape = reading(state), state.shape
    own = line_in_hand(state)
    if seen is None and (state.shows("formula") or (state.shows("residuals") and not own)):
        yield h.p(".muted")[f"Set a start or press Learn on the {state.family.label} tab."]
    if seen and state.shows("formula"):
        note = shape.formula_note if seen.formula else "This method gives no formula."
        lines = h.div("#formula")[map(_typeset, seen.formula)]
        yield _figure("formula", lines, h.p(".muted")[note] if note else None)
    fvu = own_line_fvu(state) if own else seen.fvu if seen else None
    if fvu is not None and state.shows("residuals"):
        colour = OWN_LINE.colour if own else state.family.look.colour
        yield _figure("residuals", _variance_bar(fvu, colour))
    if state.shows("projections"):
        yield _figure("projections", _projections(projections(state, cloud), cloud))
    if own and (state.shows("residuals") or state.shows("projections")):
        yield _figure("own_line", blackboard.variance_by_angle(cloud, own.directions[0]))
    if state.shows("owners"):
        yield h.p(".muted")[shape.owners_hint]
    if seen and shape.facts:
        yield _facts(
            *(
                (h.abbr(title=figure.tip)[figure.label] if figure.tip else figure.label, text)
                for figure, value in facts(state, seen)
                for text in [with_unit(value, figure.unit)]
            )
        )
    if len(cloud) > SAMPLE_SIZE and any(map(state.shows, ("residuals", "owners", "projections"))):
        yield h.p(".muted")[
            f"Drawn for {SAMPLE_SIZE:,} of the {len(cloud):,} points. The figures use all."
        ]


def _for_data(state: State, cloud: Cloud) -> Iterator[h.Node]:
    if state.shows("covariance"):
        yield _figure("covariance", blackboard.covariance(cloud))
    if state.shows("exact_axes"):
        first, second = (number(variance) for variance in cloud.axes.variances[:2])
        ellipse = h.p(".muted")["The ellipse reaches two standard deviations."]
        variances = _facts(("Variances on the axes", f"{first} and {second}"))
        yield _figure("exact_axes", variances, None if state.lens.projection.turnable else ellipse)
    if state.shows("regression"):
        names = ("Slope, y on x", "Slope, x on y", "Slope, PCA")
        rows = zip(names, (Y_ON_X, X_ON_Y, EXACT), slopes(cloud), strict=True)
        lines = (([swatch(style), name], _slope(slope)) for name, style, slope in rows)
        yield _figure("regression", _facts(*lines))
    for index, score in enumerate(pin_scores(state)):
        figures = (f"{f.label.lower()} {with_unit(value, f.unit)}" for f, value in score.facts)
        yield h.div(".pin")[
            swatch(pin_style(score.pin)),
            h.b[score.pin.label],
            h.span(".muted")[", ".join([*_differences(state, score.pin), *figures]) or "pinned"],
            icon_button("close", f"Remove {score.pin.label}", does("unpin", index=index)),
        ]


def _differences(state: State, pin: Pin) -> Iterator[str]:
    """The options in which a pin differs from another of its method, or from the present one."""
    methods = (*(other.method for other in state.scene.pins), state.scene.models[pin.family].method)
    others = [asdict(method) for method in methods if type(method) is type(pin.method)]
    for name, value in asdict(pin.method).items():
        if any(other[name] != value for other in others):
            shown = ("off", "on")[value] if isinstance(value, bool) else f"{value:g}"
            yield f"{pin.method.options()[name].label.lower()} {shown}"


def _slope(slope: float) -> str:
    return "none" if np.isnan(slope) else "vertical" if np.isinf(slope) else number(slope)


def _facts(*rows: tuple[h.Node, str]) -> h.Node:
    return h.dl[([h.dt[name], h.dd[value]] for name, value in rows)]


@lru_cache(maxsize=256)
def _typeset(latex: str) -> Markup:
    """The LaTeX is a method's own, and holds no text of a visitor's."""
    signed = NEGATIVE.sub(r"\1{\2}", latex)  # or a sign would be spaced as a subtraction
    return Markup(convert(signed.replace(r"\frac", r"\dfrac")))


def _variance_bar(fvu: float, colour: str) -> h.Node:
    explained = max(1 - fvu, 0)
    return h.div("#variance")[
        h.div(".split")[h.i(style=f"width:{100 * explained:.2f}%;background:{colour}")],
        h.p(".ends")[
            h.span[f"Explained {_complement(fvu)}"], h.span[f"Unexplained {percent(fvu)}"]
        ],
    ]


def _complement(fvu: float) -> str:
    """To as many decimals as `percent` gives the FVU, so that the two add up to 100."""
    decimals = len(percent(fvu).partition(".")[2].rstrip("%"))
    return f"{100 * max(1 - fvu, 0):.{decimals}f}%"


def _projections(found: Projections, cloud: Cloud) -> h.Node:
    # No projection on any line is larger, so the histogram's scale holds still.
    reach = float(np.sqrt(np.vecdot(cloud.centred, cloud.centred).max()))
    counts, _ = np.histogram(found.scores, 33, (-reach, reach))
    title = f"Projections on {found.line}"
    return [
        h.h3[title],
        h.svg(".chart", viewBox=f"0 0 {WIDTH} 70", role="img", aria_label=title)[
            histogram(counts.tolist(), 56.0),
            label(f"{percent(found.share)} of the variance", WIDTH - 6, 10, "end"),
            label(number(-reach), 6, 68),
            label("0", WIDTH / 2, 68, "middle"),
            label(number(reach), WIDTH - 6, 68, "end"),
        ],
    ]
