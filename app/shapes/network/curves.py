"""Each unit's angle and length, and the lateral weight, step by step."""

from collections.abc import Iterator
from itertools import cycle

import htpy as h
import numpy as np

from pcasom.engine import Cloud, NeuralMethod, NeuralStep, Points, neural_curves

from ...display.caching import rendered_once
from ...display.charts import Series, curve_chart
from ...display.controls import card
from ...display.marks import INK, Style
from ...display.svg import swatch
from ..reading import Reading, Records
from .diagram import UNIT_COLOURS

THEORY = Style(INK, width=1.3, dash=(3, 4))
FLOOR = 0.001  # where a falling curve levels off, since nobody needs to read 1e-05


def curves_card(seen: Reading[NeuralStep]) -> h.Node:
    method = seen.context.method
    if not (isinstance(method, NeuralMethod) and seen.run.has_result):
        return None
    return card("Curves", _curves(seen.run, method, seen.cloud))


@rendered_once
def _curves(run: Records, method: NeuralMethod, cloud: Cloud) -> Iterator[h.Node]:
    curves = neural_curves(method, cloud, run.steps)
    angles, legend = _by_unit(np.maximum(curves.angles, FLOOR)), None
    if curves.theory is not None:
        angles.append(Series(np.maximum(curves.theory, FLOOR), THEORY))
        legend = h.span(".legend")[swatch(THEORY), "theory"]
    yield _titled("Angle to the exact axis", angles, "°", legend)
    yield _titled("Length of the weights", _by_unit(curves.lengths))
    if curves.lateral is not None:
        yield _titled("Lateral weight", [Series(curves.lateral, Style(INK, 1.6))])


def _by_unit(columns: Points) -> list[Series]:
    pairs = zip(np.transpose(columns), cycle(UNIT_COLOURS))
    return [Series(values, Style(colour, 1.8)) for values, colour in pairs]


def _titled(
    title: str, series: list[Series], unit: str = "", legend: h.Node = None
) -> list[h.Node]:
    return [h.h3[title, legend], curve_chart(title, series, height=84, unit=unit)]
