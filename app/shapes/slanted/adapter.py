"""How DCA's and ICA's lines are started, drawn and pinned."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from types import MappingProxyType

import htpy as h
import numpy as np

from pcasom.engine import (
    AxesStep,
    Cloud,
    DiscriminantStep,
    Method,
    Points,
    SourcesStep,
    angle_between,
)
from pcasom.engine.axes import unit_rows

from ...display.marks import Style, Track, endless
from ..axes.adapter import A, AxesShape
from ..axes.figures import OF_ANY_AXES
from ..context import Context, Look
from ..pca_line import line_note, pca_note, pca_track
from ..reading import Reading, Records
from ..shape import Curve, Figure, Note
from ..starts import UNIT_RADIUS, WeightStart
from .classes import classes_card
from .unmixing import unmixing_card


class _Slanted(AxesShape[A]):
    options_restart = True
    #: The toggle of its own picture.
    picture: str

    def sample(self, look: Look) -> Style:
        return replace(look, dash=()).joined_nodes(70)

    def line(self, context: Context) -> Style:
        return replace(context.look.line, dash=())

    def start_from(self, step: A, context: Context) -> Points:
        return step.directions

    def tracks(self, steps: Sequence[A], context: Context) -> list[Track]:
        return [pca_track(context), *self._lines(steps, context)]

    def start_tracks(self, start: Points, steps: Sequence[A], context: Context) -> list[Track]:
        """The lines as they were aimed. PCA's would give away a lesson's question."""
        if context.lens.planar or not steps:
            return self._in_plane(start[None], context)
        return self._lines(steps, context)

    def _lines(self, steps: Sequence[A], context: Context) -> list[Track]:
        if context.lens.planar:
            return self._in_plane(np.array([step.directions for step in steps]), context)
        return super().tracks(steps, context)

    def _in_plane(self, directions: Points, context: Context) -> list[Track]:
        """From (records, lines, d) directions. A ring on each line shows where to drag it."""
        centre, along = context.lens.to_desk(context.centre), context.lens.along(directions)
        ring = Style(context.look.colour, marker="circle", size=10, fill="#ffffff")
        return [
            Track.stacked(self.line(context), endless(centre, along).reshape(len(along), -1, 2)),
            Track.stacked(ring, centre + UNIT_RADIUS * along),
        ]

    def pin_places(self, step: A, context: Context) -> Points:
        """The centre, then a place on each line."""
        reaches = step.directions * UNIT_RADIUS / context.lens.frame.scale
        return np.vstack([step.centre, step.centre + reaches])

    def pinned(self, places: Points, method: Method) -> AxesStep:
        reaches = places[1:] - places[0]
        if not (1 <= len(reaches) <= places.shape[1] and np.abs(reaches).max(axis=1).all()):
            raise ValueError("A line needs two different places.")
        return AxesStep(places[0], unit_rows(reaches / np.abs(reaches).max(axis=1, keepdims=True)))

    def outline(self, step: AxesStep, context: Context) -> Points:
        if context.lens.planar:
            return endless(context.lens.to_desk(step.centre), step.directions).reshape(-1, 2)
        return super().outline(step, context)

    def curve(self, run: Records, cloud: Cloud) -> Curve:
        return Curve(self.record.measure_name, np.array([s.measure(cloud) for s in run.steps]))

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[A] | None
    ) -> Iterable[Note]:
        if overlay != self.picture or seen is None or not seen.run.has_result:
            return super().overlay_notes(overlay, context, seen)
        lines = seen.step.directions if context.lens.planar else seen.step.directions[:1]
        return [pca_note(context), *(line_note(context.method.title, v, context) for v in lines)]


class DiscriminantStart(WeightStart):
    hint = "The colours are the classes. Click the desk to aim the line, or just press Learn."


class Discriminants(_Slanted[DiscriminantStep]):
    record = DiscriminantStep
    starts = DiscriminantStart()
    picture = "classes"
    overlays = (picture, "loadings", "residuals", "formula")
    figures = MappingProxyType(
        OF_ANY_AXES
        | {
            "separation": Figure("Separation", lambda steps, _: steps[-1].separations[0]),
            "pca_separation": Figure(
                "Separation along PCA's line", lambda steps, _: steps[-1].pca_separation
            ),
        }
    )
    first_options = MappingProxyType({"components": 2})
    knobs = MappingProxyType({"components": "Directions"})
    noun = "Line"
    formula_note = "B marks the covariance between the classes, and W that within them."

    def option_limits(self, variables: int) -> dict[str, int]:
        return {"components": variables if variables > 2 else 1}

    def overlay_card(
        self, overlay: str, context: Context, seen: Reading[DiscriminantStep] | None
    ) -> h.Node:
        if overlay != self.picture:
            return super().overlay_card(overlay, context, seen)
        return classes_card(seen) if seen and seen.run.has_result else None


class SourcesStart(WeightStart):
    hint = "Click the desk to aim the starting lines, or just press Learn."


def _tilt(steps: Sequence[SourcesStep], cloud: Cloud, which: int) -> float | None:
    """In the plane: the lower or the higher of the lines' angles, from 0° to 180°."""
    if cloud.dimension != 2:
        return None
    x, y = steps[-1].directions.T
    return float(np.sort(np.degrees(np.arctan2(y, x)) % 180)[which])


def _between(steps: Sequence[SourcesStep], _: Cloud) -> float | None:
    directions = steps[-1].directions
    return angle_between(*directions[:2]) if len(directions) > 1 else None


class Sources(_Slanted[SourcesStep]):
    record = SourcesStep
    starts = SourcesStart()
    picture = "unmixing"
    overlays = (picture, "loadings", "reconstruction", "residuals", "formula")
    figures = MappingProxyType(
        OF_ANY_AXES
        | {
            "between": Figure("Angle between the lines", _between, "°"),
            "low_tilt": Figure("Tilt of one line", lambda s, cloud: _tilt(s, cloud, 0), "°"),
            "high_tilt": Figure("Tilt of the other", lambda s, cloud: _tilt(s, cloud, -1), "°"),
            "departure": Figure("Distance from Gaussian", lambda s, cloud: s[-1].measure(cloud)),
        }
    )
    knobs = MappingProxyType({"components": "Sources"})
    noun = "Source"
    formula_note = "K whitens the data. Each row w of W turns it into one source."

    def overlay_card(
        self, overlay: str, context: Context, seen: Reading[SourcesStep] | None
    ) -> h.Node:
        if overlay != self.picture:
            return super().overlay_card(overlay, context, seen)
        return unmixing_card(seen) if seen and seen.run.has_result else None
