"""What acts on a unit: Hebb's pull, the rule's brake, and the cloud that earlier units leave it."""

from collections.abc import Iterator

import numpy as np

from pcasom.engine import NeuralStep, Points
from pcasom.engine.shapes.network import Update

from ...display.marks import Style, Track, arrows, point_radius
from ..reading import Reading, sample
from ..shape import Note
from ..starts import UNIT_RADIUS

PULL, BRAKE = Style("#12804a", 2.6), Style("#d12d35", 2.6)
LEFT_OVER = "#0ca6a0"
SHORTEST_NAMED = 8.0  # pixels


def _update(seen: Reading[NeuralStep]) -> Update | None:
    """The update that these weights get next. Once records thin out, the latest is as good."""
    following = seen.steps[seen.index + 1 : seen.index + 2]
    if following and following[0].iteration == seen.step.iteration + 1:
        return following[0].update
    return seen.step.update


def _arrows(seen: Reading[NeuralStep]) -> Iterator[tuple[str, Style, Points, Points]]:
    """From the tip of the unit's weights, on their scale, and before the rate multiplies them."""
    if (update := _update(seen)) is None:
        return
    lens = seen.context.lens
    tip = lens.to_desk(seen.step.centre) + lens.along(seen.step.weights[update.unit]) * UNIT_RADIUS
    for name, style, force in ("pull", PULL, update.pull), ("brake", BRAKE, -update.brake):
        end = tip + lens.along(force) * UNIT_RADIUS
        if np.abs([tip, end]).max() < 2000:  # Hebb's weights leave the desk far behind
            yield name, style, tip, end


def force_tracks(seen: Reading[NeuralStep]) -> Iterator[Track]:
    for _, style, tip, end in _arrows(seen):
        yield Track.still(style, arrows(tip[None], end[None], 10)[0])


def force_notes(seen: Reading[NeuralStep]) -> Iterator[Note]:
    for name, _, tip, end in _arrows(seen):
        if np.hypot(*(end - tip)) >= SHORTEST_NAMED:
            yield (tip + 3 * end) / 4, name


def _deflated(seen: Reading[NeuralStep]) -> tuple[int, Points]:
    """What the units before the last one that learns leave: at least, what the first leaves."""
    units = max(seen.step.update.unit, 1) if seen.step.update else 1
    left = seen.step.deflated(seen.cloud.points[sample(seen.cloud)], units)
    return units, seen.context.lens.to_desk(left)


def deflated_track(seen: Reading[NeuralStep]) -> Track:
    _, spots = _deflated(seen)
    size = 2 * point_radius(len(spots))
    return Track.still(Style(LEFT_OVER, marker="dot", size=size, fill=LEFT_OVER, alpha=0.45), spots)


def deflated_note(seen: Reading[NeuralStep]) -> Note:
    units, spots = _deflated(seen)
    whose = "unit 1 leaves" if units == 1 else f"units 1 to {units} leave"
    return spots[spots[:, 1].argmax()], f"what {whose}"
