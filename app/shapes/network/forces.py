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
APART, NAME_APART, SHORTEST_NAMED = 6.0, 19.0, 8.0  # pixels
NOTE_RISE = np.array([0, 17.0])  # a note is written so far above its spot


def _update(seen: Reading[NeuralStep]) -> Update | None:
    """The update that these weights get next. Once records thin out, the latest is as good."""
    following = seen.steps[seen.index + 1 : seen.index + 2]
    if following and following[0].iteration == seen.step.iteration + 1:
        return following[0].update
    return seen.step.update


def _arrows(seen: Reading[NeuralStep]) -> Iterator[tuple[str, Style, Points, Points, Points]]:
    """Each arrow's name, style, tail, tip and free side. The brake follows on from the pull.

    They are on the weights' scale, before the rate multiplies them.
    """
    if (update := _update(seen)) is None:
        return
    lens = seen.context.lens
    tip = lens.to_desk(seen.step.centre) + lens.along(seen.step.weights[update.unit]) * UNIT_RADIUS
    pull, brake = lens.along(np.array([update.pull, update.brake])) * UNIT_RADIUS
    if np.abs([tip, pull, brake]).max() > 2000:  # Hebb's weights leave the desk far behind
        return
    side = (brake if brake.any() else pull)[::-1] * (1, -1)
    side *= np.copysign(1 / max(np.hypot(*side), 1e-300), side @ pull)
    yield "pull", PULL, tip, tip + pull, -side
    if brake.any():
        tail = tip + pull + APART * side  # or it would hide the pull when the two cancel
        yield "brake", BRAKE, tail, tail - brake, side


def force_tracks(seen: Reading[NeuralStep]) -> Iterator[Track]:
    for _name, style, tail, tip, _side in _arrows(seen):
        yield Track.still(style, arrows(tail[None], tip[None], 10)[0])


def force_notes(seen: Reading[NeuralStep]) -> Iterator[Note]:
    for name, _, tail, tip, side in _arrows(seen):
        if np.hypot(*(tip - tail)) >= SHORTEST_NAMED:
            yield (tail + tip) / 2 + NAME_APART * side - NOTE_RISE, name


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
