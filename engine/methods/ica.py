"""Independent component analysis, by Hyvärinen's fixed-point rule (FastICA).

Whiten the data, z = Kx. Then turn it, by an orthonormal W, until the rows of Wz are as far from
Gaussian as they can be, since a mixture is nearer to Gaussian than the sources in it:

    W ← ⟨tanh(Wz) zᵀ⟩ − diag⟨1 − tanh²(Wz)⟩ W,   then   W ← (WWᵀ)^(−1/2) W
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points
from ..axes import line_angles, unit_rows
from ..cloud import Cloud, Data
from ..explain import ica as explain
from ..history import Learning
from ..method import Method
from ..options import option
from ..shapes.slanted import SourcesStep, aimed, random_rows
from ..step import Start, Step

TOLERANCE_DEGREES = 0.01
GAUSSIAN_LOG_COSH = 0.3745672075  # the mean of log cosh over a standard Gaussian
THINNEST = 1e-14  # of the greatest variance: whitening a thinner axis would only magnify round-off


@dataclass(frozen=True)
class ICA(Method):
    """A start holds rows of directions."""

    components: int = option(
        2, low=1, high=100, label="Sources", help="How many independent sources to unmix."
    )
    max_steps: int = option(
        200,
        low=1,
        high=1000,
        label="Maximum number of steps",
        help="Learning stops after this many updates, or sooner if nothing turns any more.",
    )

    shape = SourcesStep

    def default_start(self, points: Data, seed: int = 0) -> Points:
        _, unwhitening = self._whitening(Cloud.of(points))
        k = len(unwhitening)
        return unit_rows(_orthonormal(random_rows(k, k, seed)) @ unwhitening)

    def _run(self, cloud: Cloud, start: Start, seed: int) -> Learning:
        whitening, unwhitening = self._whitening(cloud)
        directions, earlier = aimed(cloud, start, len(whitening), seed)
        z = whitening @ cloud.centred.T
        aims = directions @ whitening.T
        w = _orthonormal(aims / np.maximum(np.linalg.norm(aims, axis=1, keepdims=True), 1e-300))
        done, turned = 0, np.inf
        while True:
            y = w @ z
            g = np.tanh(y)
            departures = _mean_log_cosh(y, g) - GAUSSIAN_LOG_COSH
            yield SourcesStep(
                cloud.centre,
                unit_rows(w @ unwhitening),
                earlier + done,
                caption=explain.caption(earlier + done, turned),
                whitening=whitening,
                turn=w,
                departures=departures,
            )
            is_still = turned < TOLERANCE_DEGREES
            if is_still or done == self.max_steps:
                return explain.stop(departures, len(cloud), self.components, done, is_still)
            slopes = 1 - np.vecdot(g, g) / len(cloud)
            old, w = w, _orthonormal(g @ z.T / len(cloud) - slopes[:, None] * w)
            w *= np.copysign(1, np.vecdot(w, old))[:, None]  # the rule may flip a row: flip it back
            done, turned = done + 1, float(line_angles(old, w).max())

    def working(self, cloud: Cloud, previous: Step | None, step: Step) -> list[str]:
        return explain.working(previous, step)

    def _whitening(self, cloud: Cloud) -> tuple[Points, Points]:
        """K, whose rows are the exact axes over their deviations; and the axes times them."""
        if self.components > cloud.dimension:
            raise ValueError(explain.too_many(cloud.dimension))
        variances = cloud.axes.variances[: self.components] * (1 - 1 / len(cloud))
        deviations = np.sqrt(variances[variances > THINNEST * variances[0]])[:, None]
        axes = cloud.axes.directions[: len(deviations)]
        return axes / deviations, axes * deviations


def _mean_log_cosh(y: Points, tanh: Points) -> Points:
    """Of each row, by cosh y = e^|y| / (1 + |tanh y|), which cannot overflow. `y` is used up."""
    total = np.abs(y, out=y).sum(axis=1)
    factors = np.add(np.abs(tanh, out=y), 1, out=y)
    # Logarithms are slow, so take one for every product of 16.
    (k, m), whole = y.shape, y.shape[1] // 16 * 16
    products = np.hstack([factors[:, :whole].reshape(k, 16, -1).prod(axis=1), factors[:, whole:]])
    means: Points = (total - np.log(products).sum(axis=1)) / m
    return means


def _orthonormal(w: Points) -> Points:
    """(WWᵀ)^(−1/2) W: the nearest orthonormal rows. By SVD it exists even for parallel ones."""
    left, _, right = np.linalg.svd(w)
    nearest: Points = left @ right
    return nearest
