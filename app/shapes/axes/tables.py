"""Scores, loadings and variances as CSV files."""

from typing import Any

from pcasom.datasets import csv_text

from ..reading import Reading
from ..shape import Export


def _components(seen: Reading[Any]) -> list[str]:
    return [f"component {number}" for number in range(1, len(seen.step.directions) + 1)]


def _scores(seen: Reading[Any]) -> str:
    data, scores = seen.context.data, seen.step.transform(seen.cloud)
    labels = (*data.colour_labels, *[""] * 256)
    columns: dict[str, Any] = {"row": data.row_names or range(1, len(scores) + 1)}
    if any(data.colour_labels):
        columns["class"] = [labels[colour] for colour in data.colours.tolist()]
    columns |= dict(zip(_components(seen), scores.T.tolist(), strict=False))
    return csv_text(list(columns), zip(*columns.values(), strict=True))


def _loadings(seen: Reading[Any]) -> str:
    rows = zip(seen.context.data.names, seen.step.directions.T.tolist(), strict=True)
    return csv_text(["variable", *_components(seen)], ([name, *row] for name, row in rows))


def _variances(seen: Reading[Any]) -> str:
    variances = seen.cloud.axes.variances
    shares = variances / variances.sum()
    rows = zip(variances.tolist(), shares.tolist(), shares.cumsum().tolist(), strict=True)
    header = ["component", "variance", "share", "cumulative share"]
    return csv_text(header, ([number, *row] for number, row in enumerate(rows, 1)))


EXPORTS: dict[str, Export[Any]] = {
    "scores.csv": Export("Scores (CSV)", "Each row's place along this step's directions.", _scores),
    "loadings.csv": Export("Loadings (CSV)", "Those directions, variable by variable.", _loadings),
    "variances.csv": Export("Variances (CSV)", "Along each exact axis, with shares.", _variances),
}
