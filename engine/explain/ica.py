"""Sentences and formulae for ICA."""

import math

import numpy as np

from ..arrays import Points
from ..shapes.slanted import SourcesStep
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, degrees, latex_vector

# A Gaussian sample of m points, scaled to variance 1, has a departure of about CHANCE / √m.
CHANCE = 0.0794
CLEAR = 2.4  # so many times chance, plus √k because the rule seeks out the largest departures


def too_many(dimension: int) -> str:
    most = counted(dimension, "source")
    return f"{counted(dimension, 'variable')} can be unmixed into at most {most}. Ask for fewer."


def caption(iteration: int, turned: float) -> str:
    if math.isinf(turned):
        return (
            "The data is whitened, to variance 1 in every direction. Only a turn is left to find."
        )
    return f"Step {iteration:,} turns the whitened data by {degrees(turned)}, to unmix the sources."


def stop(departures: Points, m: int, asked: int, steps: int, is_still: bool) -> Stop:
    k = len(departures)
    fewer = f" The data varies in only {counted(k, 'direction')}." if k < asked else ""
    if k == 1:
        alone = "With one source there is nothing to unmix: its line is PCA's."
        return Stop(alone + fewer, Reason.SETTLED)
    gaussian = np.count_nonzero(np.abs(departures) < (CLEAR + k**0.5) * CHANCE / m**0.5)
    if gaussian > 1:  # one Gaussian source is whatever the others leave
        which = "The sources" if gaussian == k else f"{gaussian} of the {k} sources"
        return Stop(
            f"{which} cannot be told from Gaussian with {m:,} points. Any turn of Gaussian sources "
            f"is as good as another, so their lines mean nothing.{fewer}",
            Reason.NO_PREFERRED_DIRECTION,
        )
    if is_still:
        found = "If independent sources were mixed, it was along these lines."
        return Stop(f"Settled after {counted(steps, 'step')}. {found}{fewer}", Reason.SETTLED)
    limit = f"The lines still turn after {counted(steps, 'step')}."
    return Stop(f"{limit} Learn again, or ask for fewer sources.{fewer}", Reason.LIMIT)


def working(previous: Step | None, step: Step) -> list[str]:
    """The numbers are those of W's first row."""
    if not isinstance(step, SourcesStep):
        raise ValueError("ICA can only explain a record of sources.")

    def row(w: Points) -> str:
        return latex_vector(w[0, :2]) + ("_{1,2}" if len(w) > 2 else "")

    rule = [
        r"z = K x, \quad g = \tanh(w \cdot z)",
        r"w \leftarrow \langle g z \rangle - \langle 1 - g^2 \rangle\, w",
        r"W \leftarrow (W W^T)^{-1/2}\, W",
    ]
    if not isinstance(previous, SourcesStep) or previous.turn.shape != step.turn.shape:
        return [*rule, f"w_1 = {row(step.turn)}"]
    return [*rule, f"w_1 = {row(previous.turn)}", rf"w_1 \leftarrow \pm {row(step.turn)}"]
