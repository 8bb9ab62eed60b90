"""Sentences and formulae for the methods that move nodes. Nodes are numbered from 1."""

from collections.abc import Callable

import numpy as np

from ..arrays import Indices, Points
from ..cloud import Cloud
from ..shapes.chain import ChainStep, Growth
from ..shapes.nodes import NodesStep, owners
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, latex_number, number, percent
from .entries import Entries

SETTLED = Stop("A further step would change no point's owner.", Reason.SETTLED)
COLLAPSED = Stop(
    "All the nodes ended at one place. Start them further apart, among the points.",
    Reason.COLLAPSED,
)
IDLE_ENDS = Stop("Neither end node owns a point, so the chain cannot grow.", Reason.CANNOT_GROW)
NO_GAIN = Stop("A new node would not lower the error at either end.", Reason.CANNOT_GROW)
SECOND_NODE = (
    "The chain grows to 2 nodes: one node has no edge to copy, so a random point is taken."
)


def out_of_steps(steps: int) -> Stop:
    limit = counted(steps, "step")
    return Stop(f"The limit of {limit} was reached. Learn again to go on.", Reason.LIMIT)


def full_size(n: int, most: int) -> Stop:
    verb = "has reached" if n == most else "is already past"
    return Stop(f"The chain {verb} the maximum of {counted(most, 'node')}.", Reason.FULL_SIZE)


def good_enough(fvu: float, threshold: float) -> Stop:
    sentence = f"FVU is {percent(fvu)}, below the threshold of {threshold:g}%."
    return Stop(sentence, Reason.GOOD_ENOUGH)


def captions(cloud: Cloud, noun: str, shared: bool) -> Callable[[int], str]:
    """A batch update's caption, from how many points changed owner: 0 at the first update."""
    mean = "weighted mean of the points that it and its neighbours own"
    effect = f"each {noun} moves to the {mean if shared else 'mean of the points that it owns'}"

    def caption(changed: int) -> str:
        if not changed:
            return f"Each of the {len(cloud):,} points goes to its nearest {noun}, and {effect}."
        cause = "1 point changes" if changed == 1 else f"{changed:,} points change"
        return f"{cause} owner, and {effect}."

    return caption


def growth_caption(growth: Growth, n: int, is_first_choice: bool, are_equal: bool) -> str:
    own, other = (number(growth.loads[end]) for end in (growth.chosen, 1 - growth.chosen))
    if not is_first_choice:
        reason = "because a node at the other end would not lower the error"
    elif are_equal:
        reason = "which goes first when the two loads are equal"
    else:
        reason = f"which has the greater load ({own} against {other})"
    return f"The chain grows to {n} nodes at its {('first', 'last')[growth.chosen]} end, {reason}."


def som_working(
    cloud: Cloud, previous: Step | None, step: Step, radius: int, h: Callable[[Indices], Points]
) -> list[str]:
    return [
        r"y_i \leftarrow \sum_j h_{ij} z_j \,/\, \sum_j h_{ij} n_j",
        rf"h_{{ij}} = \max(0, 1 - |i - j| / {radius + 1})",
        *worked_mean(cloud, previous, step, lambda node, others: h(others - node)),
    ]


def worked_mean(
    cloud: Cloud, previous: Step | None, step: Step, h: Callable[[int, Indices], Points]
) -> list[str]:
    """The update of the node that moved farthest, in numbers. `h` weighs a node's neighbours."""
    if not isinstance(step, NodesStep):
        raise ValueError("This method can only explain a record of nodes.")
    if not isinstance(previous, NodesStep) or previous.nodes.shape != step.nodes.shape:
        return []
    i = int(np.square(step.nodes - previous.nodes).sum(axis=1).argmax())
    shares = h(i, owners(cloud, previous.nodes))
    entries = Entries(cloud)
    node, place = f"y_{{{i + 1}}}", entries.place(step.nodes[i])
    if not shares.any():
        return [rf"{node} \text{{ stays at }} {place}"]
    total, count = entries.vector(shares @ cloud.points), latex_number(shares.sum())
    return [rf"{node} \leftarrow \frac{{{total}}}{{{count}}}", f"= {place}"]


def growth_working(cloud: Cloud, step: ChainStep) -> list[str]:
    def node(number: int) -> str:
        return Entries(cloud).place(step.nodes[number - 1])

    if step.growth is None:
        return [r"y_2 \leftarrow \text{a random point}", f"= {node(2)}"]
    n = len(step.nodes)
    new, end, inner = (n, n - 1, n - 2) if step.growth.chosen else (1, 2, 3)
    first, last = map(latex_number, step.growth.loads)
    return [
        rf"y_{{{new}}} \leftarrow 2 y_{{{end}}} - y_{{{inner}}}",
        f"= 2 {node(end)} - {node(inner)}",
        f"= {node(new)}",
        rf"\text{{end loads: }} {first}, {last}",
    ]
