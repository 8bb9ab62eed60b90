"""The scree plot, whose cut-off chooses the number of components."""

import htpy as h
import numpy as np

from pcasom.engine import Cloud
from pcasom.engine.wording import counted

from ...display.caching import rendered_once
from ...display.charts import WIDTH
from ...display.controls import card, does
from ...display.figures import share
from ...display.marks import INK, Style
from ...display.svg import label, shape, stroke, swatch
from ..context import Context

MOST_BARS = 64
LEFT, RIGHT, TOP, BOTTOM, HEIGHT = 34.0, 272.0, 6.0, 96.0, 110
CUMULATIVE = Style(INK, width=1.4)
TITLE = "Each component's share of the variance"


def scree_card(context: Context) -> h.Node:
    option = context.method.options().get("components")
    if option is None or not context.cloud.has_spread:
        return None
    kept = int(vars(context.method)["components"])
    return _card(context.cloud, kept, int(option.high), context.look.colour)


@rendered_once
def _card(cloud: Cloud, kept: int, most: int, colour: str) -> h.Node:
    shares = cloud.axes.variances / cloud.axes.variances.sum()
    count = min(len(shares), most, max(kept, MOST_BARS))
    kept, width = min(kept, count), (RIGHT - LEFT) / count
    lefts = LEFT + width * np.arange(count)
    tops, totals = (BOTTOM - (BOTTOM - TOP) * v[:count] for v in (shares, shares.cumsum()))
    cut = LEFT + width * kept
    rules = {part: BOTTOM - (BOTTOM - TOP) * part for part in (0, 0.5, 0.9, 1)}
    bars = (
        shape(
            h.rect,
            x=x + 0.1 * width,
            y=y,
            width=0.8 * width,
            height=BOTTOM - y,
            fill=colour if number < kept else "#b9c0cc",
        )
        for number, (x, y) in enumerate(zip(lefts.tolist(), tops.tolist(), strict=True))
    )
    chart = h.svg(".chart", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=TITLE)[
        shape(h.rect, x=LEFT, y=TOP, width=cut - LEFT, height=BOTTOM - TOP, fill=f"{colour}14"),
        h.path(".rule", d="".join(f"M{LEFT} {y:.1f}H{RIGHT}" for y in rules.values())),
        (label(f"{part:.0%}", LEFT - 4, y + 3.5, "end") for part, y in rules.items()),
        bars,
        stroke(np.column_stack([lefts + width, totals]), CUMULATIVE),
        h.path(d=f"M{cut:.1f} {TOP - 3}V{BOTTOM + 2}", stroke=colour, stroke_width=2),
        shape(h.circle, cx=cut, cy=float(totals[kept - 1]), r=5, class_="handle", stroke=colour),
        label("1", LEFT + width / 2, HEIGHT - 2, "middle"),
        label(f"{count:,}", RIGHT - width / 2, HEIGHT - 2, "middle"),
    ]
    # A native slider lies unseen over the bars, so that fingers and keys can drag the cut-off too.
    slider = h.input(
        does("tune", name="components"),
        type="range",
        min=1,
        max=count,
        value=kept,
        data_eager=True,
        aria_label="Components kept",
        style=f"left:{(LEFT + width) / WIDTH:.2%};right:{1 - RIGHT / WIDTH:.2%}",
    )
    advice = "FVU leaves the last one out." if kept == cloud.dimension else "Drag the cut-off."
    verdict: h.Node = [
        h.b[counted(kept, "component")],
        f" {'keeps' if kept == 1 else 'keep'} {share(float(shares[:kept].sum()))}. ",
        h.span(".muted")[advice],
    ]
    legend = h.span(".legend")[swatch(CUMULATIVE), "cumulative"]
    return card("Scree plot", h.div(".scree")[chart, slider], h.p("#kept")[verdict], corner=legend)
