"""The map on the desk: its net and, online, the sample that pulls on it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from pcasom.engine import Lattice, LatticeStep, Points
from pcasom.engine.arrays import Indices

from ...display.marks import INK, Style, Track, arrows, segments
from ..context import Context, Look

MOST_KNOTS = 260  # beyond this, markers would hide the points
MOST_ARROWS = 50
SHORTEST_ARROW = 9.0
CLEARANCE = 5.0  # between an arrow's head and the node that would hide it
BREAK = -1
GOLD = "#ffc42e"


def knots(look: Look, count: int, width: float = 0) -> Style:
    size = float(np.interp(count, [20, 100, MOST_KNOTS], [9, 6, 4]))
    return Style(look.colour, width, marker="circle", size=size, fill=look.colour)


@lru_cache(maxsize=16)
def _order(lattice: Lattice) -> Indices:
    """The nodes along lines that cover each edge once, with a BREAK after each line."""
    grid = np.arange(len(lattice)).reshape(lattice.rows, -1)
    if lattice.is_chain:
        return np.append(grid, [0] * lattice.ring).astype(np.intp)
    lines = [*grid, *grid.T]
    if lattice.hexagonal:  # the zigzags that lean the other way
        lines += list((grid - np.arange(lattice.rows)[:, None] % 2).T[1:])
    return np.concatenate([np.append(line, BREAK) for line in lines])


def threads(lattice: Lattice, spots: Points) -> Points:
    """The net through the nodes' spots, for one record or a stack of them."""
    order = _order(lattice)
    return np.where(order[:, None] == BREAK, np.nan, spots[..., order, :])


def tracks(lattice: Lattice, frames: Points, look: Look) -> list[Track]:
    count = len(lattice)
    width = look.line.width if lattice.is_chain else float(np.interp(count, [25, 400], [1.8, 1]))
    lines = Track.stacked(Style(look.colour, width, alpha=0.85), threads(lattice, frames))
    return [lines, Track.stacked(knots(look, count), frames)] if count <= MOST_KNOTS else [lines]


def _pull(step: LatticeStep, context: Context) -> list[Points]:
    """The nodes' longest moves, the winner's way on to the sample, the winner and the sample."""
    if step.sample is None or step.winner is None:
        return [np.empty((0, 2))] * 4
    to_desk = context.lens.to_desk
    tails, tips = to_desk(step.before_sample(context.cloud)), to_desk(step.nodes)
    lengths = np.hypot(*(tips - tails).T)
    longest = np.argsort(-step.pulls(), kind="stable")[:MOST_ARROWS]
    shown = longest[lengths[longest] >= SHORTEST_ARROW]
    winner, sample = tips[[step.winner]], to_desk(context.cloud.points[[step.sample]])
    heads = tips[shown] - CLEARANCE * (tips - tails)[shown] / lengths[shown, None]
    moves = arrows(tails[shown], heads, 7).reshape(-1, 2)
    return [moves, segments(winner, sample).reshape(-1, 2), winner, sample]


def sample_tracks(steps: Sequence[LatticeStep], context: Context) -> list[Track]:
    if all(step.sample is None for step in steps):
        return []
    marker = Style(INK, marker="circle", size=15, fill=GOLD)
    styles = (
        Style(INK, 1.7),
        Style(INK, 1.6, (2, 4)),
        replace(marker, fill=context.look.colour),
        marker,
    )
    by_style = zip(*(_pull(step, context) for step in steps), strict=True)
    return [
        Track.ragged(style, np.concatenate(parts), [len(part) for part in parts])
        for style, parts in zip(styles, by_style, strict=True)
    ]
