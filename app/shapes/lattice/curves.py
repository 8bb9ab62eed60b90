"""The radius, the rate and the two errors of a map, step by step."""

import htpy as h
import numpy as np

from pcasom.engine import Cloud, Points

from ...display.caching import rendered_once
from ...display.charts import Series, curve_chart
from ...display.controls import card
from ...display.marks import INK, Style
from ..reading import SAMPLE_SIZE, Records, sampled_cloud

#: Point-to-node distances: about a third of a second, for which other visitors wait.
MOST_WORK = 10**8
FEWEST_RECORDS, MOST_RECORDS = 6, 250
HEIGHT = 50


def _errors(run: Records, cloud: Cloud) -> list[Points]:
    """Each error at every record. Where that is too much work, lines join some of them."""
    cost = len(cloud) * len(run.steps[0].nodes) * (1 + cloud.dimension / 50)
    count = int(np.clip(MOST_WORK / cost, FEWEST_RECORDS, MOST_RECORDS))
    records = np.arange(len(run.steps))
    spread = np.linspace(0, 1, count) ** 1.5 * records[-1]
    measured = records if count >= len(records) else np.unique(spread.round().astype(int))
    errors = np.array([run.steps[record].errors(cloud) for record in measured])
    return [np.interp(records, measured, column) for column in errors.T]


@rendered_once
def curves_card(run: Records, cloud: Cloud, colour: str) -> h.Node:
    def chart(title: str, values: Points, ink: str, unit: str = "") -> h.Node:
        series = [Series(values, Style(ink, 1.6))]
        drawn = curve_chart(f"{title} by step", series, height=HEIGHT, unit=unit, logarithmic=False)
        return [h.h3[title], drawn]

    quantisation, topographic = _errors(run, sampled_cloud(cloud))
    rates = np.array([step.rate for step in run.steps], dtype=np.float64)
    return card(
        "Curves by step",
        chart("Radius σ", np.array([step.radius for step in run.steps]), INK),
        chart("Rate α", rates, INK) if np.isfinite(rates).any() else None,
        chart("Quantisation error", quantisation, colour),
        chart("Topographic error", 100 * topographic, colour, "%"),
        h.p(".muted")[f"The errors are those of {SAMPLE_SIZE:,} of the points."]
        if len(cloud) > SAMPLE_SIZE
        else None,
    )
