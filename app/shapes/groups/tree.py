"""The tree of splits, with each group's share of the points."""

from itertools import count

import htpy as h

from pcasom.engine import LocalAxesStep

from ...display.charts import WIDTH
from ...display.controls import card
from ...display.svg import label, shape
from ..reading import Reading
from .marks import tint

TOP, LEVEL, RADIUS, BRANCH = 11.0, 20.0, 9.0, "#9aa3b2"
MOST_LABELLED = 10  # groups that have room for their shares


def tree_card(seen: Reading[LocalAxesStep]) -> h.Node:
    step, leaves, drawn = seen.step, count(), list[h.Node]()
    groups = step.groups
    spacing = WIDTH / len(groups)

    def branch(number: int, after: int, y: float) -> float:
        """Draw what becomes of a group once so many splits are made, and give its place across."""
        for index, split in enumerate(step.splits[after:], after):
            if split.parent == number:
                left, right = (branch(half, index + 1, y + LEVEL) for half in (number, index + 1))
                fork = f"M{left:.1f} {y + LEVEL}V{y}H{right:.1f}V{y + LEVEL}"
                drawn.insert(0, h.path(d=fork, fill="none", stroke=BRANCH, stroke_width="1.5"))
                return (left + right) / 2
        x, radius = (next(leaves) + 0.5) * spacing, min(RADIUS, spacing / 2)
        drawn.append(
            shape(h.circle, cx=x, cy=y, r=radius, fill=tint(number, 0.6), stroke=tint(number))
        )
        drawn.append(label(str(number + 1), x, y + 4, "middle", class_="name"))
        if len(groups) <= MOST_LABELLED:
            drawn.append(label(f"{groups[number].share:.0%}", x, y + RADIUS + 11, "middle"))
        return x

    branch(0, 0, TOP)
    # As tall as the last tree, so that nothing jumps during playback.
    box = f"0 0 {WIDTH} {TOP + LEVEL * _depth(seen.steps[-1]) + RADIUS + 14:.0f}"
    return card(
        "Groups",
        h.svg(".chart", viewBox=box, role="img", aria_label="The tree of groups")[drawn],
        h.p(".muted")["A pale point is shared between groups. Dashed ellipses are a trial."],
        corner=h.span(".muted")[f"step {seen.index:,}"],
    )


def _depth(step: LocalAxesStep) -> int:
    depths = [0]
    for split in step.splits:
        depths[split.parent] += 1
        depths.append(depths[split.parent])
    return max(depths)
