"""Sentences and formulae for Kohonen's map and for neural gas."""

import numpy as np

from ..arrays import Indices, Points
from ..cloud import Cloud
from ..lattice import Lattice
from ..schedule import Schedule
from ..shapes.gas import GasStep
from ..shapes.lattice import LatticeStep
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, latex_number, number, percent
from .entries import Entries
from .nodes import worked_mean

K_MEANS = "Now k-means finishes. "


def _described(lattice: Lattice) -> str:
    if lattice.is_chain:
        return f"{'ring' if lattice.ring else 'chain'} of {counted(len(lattice), 'node')}"
    kind = "hexagonal" if lattice.hexagonal else "square"
    return f"{kind} lattice of {lattice.rows} × {lattice.columns} nodes"


def node_name(lattice: Lattice, node: int) -> str:
    """Such as "node 7" or "row 2, column 5", counting from 1."""
    row, column = divmod(node, lattice.columns)
    return f"node {node + 1}" if lattice.is_chain else f"row {row + 1}, column {column + 1}"


def opening(lattice: Lattice) -> str:
    return f"The map starts as a {_described(lattice)}."


def wrong_start(lattice: Lattice, count: int) -> str:
    return f"Give the {_described(lattice)} a start of that many, row after row, not {count:,}."


def unsettled(steps: int) -> Stop:
    sentence = f"Points still change owner after {steps} steps at the last radius. "
    return Stop(sentence + "Learn again to go on.", Reason.LIMIT)


def all_shown(samples: int) -> Stop:
    sentence = f"The map has seen {counted(samples, 'sample')}. "
    return Stop(sentence + "Learn again to go on at the last radius and rate.", Reason.LIMIT)


def batch_caption(changed: int | None, radius: float) -> str:
    """`changed` counts the points that have a new owner, and is None at a run's first update."""
    if changed is None:
        cause = "Each point goes to its nearest node"
    elif changed:
        cause = "1 point changes owner" if changed == 1 else f"{changed:,} points change owner"
    else:
        cause = "No point changes owner"
    return (
        f"{cause}. Each node moves to the mean of its own and its neighbours' points, "
        f"weighted with radius σ = {radius:.3g}."
    )


def online_caption(lattice: Lattice, schedule: Schedule, time: int, winner: int) -> str:
    return (
        f"Sample {time:,}: the winner ({node_name(lattice, winner)}) goes "
        f"{percent(schedule.rate(time) or 0)} of the way to it. Its neighbours follow, with "
        f"radius σ = {number(schedule.radius(time))}."
    )


def _neighbourhood(step: LatticeStep) -> str:
    return rf"h = \exp(-g^2 / 2\sigma^2),\; \sigma = {latex_number(step.radius)}"


def batch_working(cloud: Cloud, previous: Step | None, step: LatticeStep) -> list[str]:
    def h(node: int, others: Indices) -> Points:
        return step.lattice.neighbourhood(node, step.radius)[others]

    follows = isinstance(previous, LatticeStep) and step.time in (1, previous.time + 1)
    return [
        r"y_i \leftarrow \sum_j h_{ij} z_j \,/\, \sum_j h_{ij} n_j",
        _neighbourhood(step),
        *worked_mean(cloud, previous if follows else None, step, h),
    ]


def online_working(cloud: Cloud, step: LatticeStep) -> list[str]:
    """The winner's own update, for which h is 1."""
    rule = [r"y_i \leftarrow y_i + \alpha\, h_{ci}\, (x - y_i)", _neighbourhood(step)]
    if step.winner is None or step.rate is None:
        return rule
    before, after = step.before_sample(cloud)[step.winner], step.nodes[step.winner]
    entries = Entries(cloud)
    return [
        *rule,
        rf"y_c \leftarrow {entries.place(before)}",
        rf"+\, {latex_number(step.rate)}\, {entries.vector(cloud.points[step.sample] - before)}",
        f"= {entries.place(after)}",
    ]


def gas_opening(centres: int) -> str:
    return f"The gas starts with {counted(centres, 'centre')}."


def gas_caption(radius: float) -> str:
    return (
        f"Each centre moves to a weighted mean of all the points. With λ = {number(radius)}, a "
        f"point pulls its second nearest centre {percent(np.exp(-1 / radius))} as hard as its "
        "nearest."
    )


def gas_working(step: GasStep) -> list[str]:
    weights = (f"{np.exp(-rank / step.radius):.2f}" for rank in (1, 2, 3))
    return [
        r"y_i \leftarrow \sum w\, x \,/\, \sum w",
        rf"w = \exp(-\text{{rank}} / \lambda),\; \lambda = {latex_number(step.radius)}",
        rf"w = 1,\; {', '.join(weights)}, \dots",
    ]
