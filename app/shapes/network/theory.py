"""A network beside its theory: the decay of each component, and the error of k units."""

from collections.abc import Iterator
from itertools import cycle

import htpy as h
import numpy as np

from pcasom.engine import Cloud, NeuralMethod, NeuralStep, neural_curves

from ...display.caching import rendered_once
from ...display.charts import LEFT, RIGHT, WIDTH, Series, curve_chart
from ...display.controls import card
from ...display.figures import percent
from ...display.marks import Style
from ...display.svg import label, markers, shape, swatch
from ..reading import Reading, Records
from .curves import FLOOR, THEORY
from .diagram import UNIT_COLOURS

TOP, BOTTOM, HEIGHT = 6.0, 66.0, 80
LEAST = Style("#cfd5df", width=7)
SUBSCRIPTS = "₂₃₄₅"


def theory_card(seen: Reading[NeuralStep]) -> h.Node:
    method = seen.context.method
    if not isinstance(method, NeuralMethod):
        return None
    decay = _decay(seen.run, method, seen.cloud) if seen.run.has_result else None
    return card("Theory", decay, _errors(seen), corner=h.span(".muted")[f"step {seen.index:,}"])


@rendered_once
def _decay(run: Records, method: NeuralMethod, cloud: Cloud) -> Iterator[h.Node]:
    curves, title = neural_curves(method, cloud, run.steps), "Decay of each component"
    styles = [Style(colour, 1.8) for colour, _ in zip(cycle(UNIT_COLOURS[1:]), curves.decay.T)]
    lines = list(zip(curves.decay.T, styles, strict=True))
    key: list[h.Node] = [[swatch(s), f"θ{i}/θ₁ "] for s, i in zip(styles, SUBSCRIPTS, strict=False)]
    if curves.decay_theory is not None:
        lines += [(predicted, THEORY) for predicted in curves.decay_theory.T]
        key.append([swatch(THEORY), "theory"])
    yield h.h3[title]
    yield curve_chart(title, [Series(np.maximum(v, FLOOR / 10), s) for v, s in lines], height=84)
    yield h.p(".legend")[key]
    yield h.p(".muted")["θ is unit 1's weight along each exact axis."]


def _errors(seen: Reading[NeuralStep]) -> h.Node:
    """Bars for the sum of the remaining eigenvalues, which no k units can get below."""
    errors = np.append(1, seen.step.errors(seen.cloud))
    least = np.append(1, seen.cloud.axes.remaining)[: max(len(errors) + 1, 5)]
    errors, highest = errors[: len(least)], max(errors.max(), 1)
    width, title = (RIGHT - LEFT) / len(least), "Error of the first k units"
    across = LEFT + width * (np.arange(len(least)) + 0.5)
    tops, found, rules = (
        BOTTOM - (BOTTOM - TOP) * v / highest for v in (least, errors, np.array([0, 0.5, 1]))
    )
    colour = seen.context.look.colour
    dot = Style(colour, marker="circle", size=min(7, width), fill=colour)
    bars = (
        shape(
            h.rect, x=x - 0.35 * width, y=y, width=0.7 * width, height=BOTTOM - y, fill=LEAST.colour
        )
        for x, y in zip(across.tolist(), tops.tolist(), strict=True)
    )
    k = len(errors) - 1
    return [
        h.h3[title],
        h.svg(".chart", viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title)[
            h.path(".rule", d="".join(f"M{LEFT} {y:.1f}H{RIGHT}" for y in rules)),
            (
                label(t, LEFT - 5, y + 3.5, "end")
                for t, y in zip(("0%", "50%", "100%"), rules, strict=True)
            ),
            bars,
            markers(np.column_stack([across[: k + 1], found]), dot),
            (
                label(str(n), across[n], HEIGHT - 2, "middle")
                for n in range(0, len(least), len(least) // 13 + 1)
            ),
        ],
        h.p(".legend")[swatch(dot), f"the network, at k = {k}: {percent(round(errors[k], 5))}"],
        h.p(".legend")[swatch(LEAST), f"the remaining eigenvalues: {percent(round(least[k], 5))}"],
    ]
