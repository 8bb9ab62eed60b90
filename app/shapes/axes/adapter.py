"""How axes are started, drawn, pinned and exported."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import TypeVar

import htpy as h
import numpy as np

from pcasom.engine import AxesStep, Method, Points

from ...display.charts import tick_legend
from ...display.marks import Style, Track, endless
from ..context import Context
from ..reading import Reading
from ..shape import Figure, Note, Shape
from ..starts import UNIT_RADIUS, LineStart, StartKind
from . import figures, loadings, reconstruction, scree, space, tables

A = TypeVar("A", bound=AxesStep)


class AxesShape(Shape[A]):
    starts: StartKind = LineStart()
    figures: Mapping[str, Figure[A]] = MappingProxyType(figures.OF_ANY_AXES)
    overlays: tuple[str, ...] = ("scree", "loadings", "reconstruction", "residuals", "formula")
    exports = MappingProxyType(tables.EXPORTS)
    #: What heads a column of loadings.
    noun = "PC"

    def option_limits(self, variables: int) -> dict[str, int]:
        return {"components": variables}

    def line(self, context: Context) -> Style:
        return context.look.line

    def start_from(self, step: A, context: Context) -> Points:
        return self.pin_places(step, context)[:2]

    def tracks(self, steps: Sequence[A], context: Context) -> list[Track]:
        centre = context.lens.to_desk(steps[0].centre)
        middle = Track.still(context.look.nodes(), centre[None])
        if not context.lens.planar:
            return [*space.tracks(steps, self.line(context), context), middle]
        directions = np.array([step.directions[0] for step in steps])
        return [Track.stacked(self.line(context), endless(centre, directions)), middle]

    def vectors(self, step: A) -> dict[str, Points]:
        directions = {f"direction {n}": row for n, row in enumerate(step.directions, 1)}
        return {"centre": step.centre, **directions}

    def pin_places(self, step: A, context: Context) -> Points:
        """Both ends of a stretch of the first axis, then a place on each further one."""
        reaches = step.span * UNIT_RADIUS / context.lens.frame.scale
        return np.vstack([step.centre - reaches[0], step.centre + reaches])

    def pinned(self, places: Points, method: Method) -> AxesStep:
        centre = places[:2].mean(axis=0)
        reaches = places[1:] - centre
        if not (1 <= len(reaches) < places.shape[1] and np.abs(reaches).max(axis=1).all()):
            raise ValueError("A line needs two different places.")
        return AxesStep(centre, np.linalg.qr(reaches.T)[0].T)

    def outline(self, step: AxesStep, context: Context) -> Points:
        if context.lens.planar:
            return endless(context.lens.to_desk(step.centre), step.directions[0])
        return space.spokes([step], context).reshape(-1, 2)

    def axis(self, step: A) -> Points:
        direction: Points = step.directions[0]
        return direction

    def overlay_tracks(
        self, overlay: str, context: Context, seen: Reading[A] | None
    ) -> Iterable[Track]:
        if overlay == "loadings":
            return loadings.arrow_tracks(_shown(context, seen), context)
        if overlay == "reconstruction":
            return reconstruction.row_tracks(_shown(context, seen), context)
        return ()

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[A] | None
    ) -> Iterable[Note]:
        return loadings.arrow_names(_shown(context, seen), context) if overlay == "loadings" else ()

    def overlay_card(self, overlay: str, context: Context, seen: Reading[A] | None) -> h.Node:
        whose = f"step {seen.index:,}" if seen else "exact axes"
        match overlay:
            case "scree":
                return scree.scree_card(context)
            case "loadings":
                noun = self.noun if seen else AxesShape.noun
                return loadings.loadings_card(_shown(context, seen), context, noun, whose)
            case "reconstruction":
                return reconstruction.reconstruction_card(_shown(context, seen), context, whose)
        return None


def _shown(context: Context, seen: Reading[A] | None) -> AxesStep:
    """The record on view or, before there is one, as many exact axes as the method would seek."""
    if seen:
        return seen.step
    axes = context.cloud.axes
    return AxesStep(axes.centre, axes.directions[: vars(context.method).get("components", 1)])


class PrincipalAxes(AxesShape[AxesStep]):
    record = AxesStep
    overlays = (*AxesShape.overlays, "covariance", "moves")
    figures = MappingProxyType(figures.OF_ANY_AXES | figures.OF_ITERATION)
    first_options = MappingProxyType({"components": 2})
    knobs = MappingProxyType({"components": "Components"})

    def option_limits(self, variables: int) -> dict[str, int]:
        """In the plane, the first line leaves the second no choice."""
        return {"components": variables if variables > 2 else 1}

    def handles(self, step: AxesStep, context: Context) -> Points:
        """A line that has learned has left its two start nodes behind."""
        return np.empty((0, 2))

    def start_tracks(
        self, start: Points, steps: Sequence[AxesStep], context: Context
    ) -> list[Track]:
        return [
            *(self.tracks(steps, context) if steps else ()),
            *self.starts.tracks(start, context),
        ]

    def shows_marks(self, asked: frozenset[str]) -> bool:
        """Where the 2011 applet would stop matters only to a lesson about that."""
        return not asked.isdisjoint(figures.OF_ITERATION)

    def curve_legend(self, steps: Sequence[AxesStep]) -> h.Node:
        return tick_legend("the 2011 applet stops") if any(step.mark for step in steps) else None
