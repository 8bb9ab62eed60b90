"""How a network's weights are started, drawn and exported."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from types import MappingProxyType

import htpy as h
import numpy as np

from pcasom.engine import Cloud, NeuralStep, Points

from ...display.marks import INK, Style, Track, arrows, circle
from ..axes import AxesShape
from ..context import Context
from ..reading import Reading, Records
from ..shape import Curve, Note
from ..starts import UNIT_RADIUS, WeightStart
from . import diagram, forces
from .curves import FLOOR, curves_card
from .figures import FIGURES
from .theory import theory_card

LONGEST_ARROW = 12.0  # unit radii, which is past every corner of the desk


class Weights(AxesShape[NeuralStep]):
    record = NeuralStep
    starts = WeightStart()
    overlays = ("curves", "forces", "deflated", "theory", *AxesShape.overlays)
    figures = MappingProxyType(FIGURES)
    knobs = MappingProxyType({"components": "Units", "rate": "Rate"})
    noun = "Unit"
    options_restart = True
    formula_note = "The network sees x scaled to a mean squared length of 1."

    def line(self, context: Context) -> Style:
        return replace(context.look.line, width=1.6, alpha=0.8)

    def start_from(self, step: NeuralStep, context: Context) -> Points:
        return step.directions

    def handles(self, step: NeuralStep, context: Context) -> Points:
        return self._tips(step.weights, context)

    def _tips(self, weights: Points, context: Context) -> Points:
        excess = np.maximum(np.hypot.reduce(weights, axis=1) / LONGEST_ARROW, 1)
        return self.starts.handles(weights / excess[:, None], context)

    def tracks(self, steps: Sequence[NeuralStep], context: Context) -> list[Track]:
        centre = context.lens.to_desk(steps[0].centre)
        rim = Style(context.look.colour, 1, alpha=0.4)
        tracks = [*super().tracks(steps, context), Track.still(rim, circle(centre, UNIT_RADIUS))]
        for unit, colour in enumerate(diagram.UNIT_COLOURS[: min(len(s.weights) for s in steps)]):
            tips = self._tips(np.array([step.weights[unit] for step in steps]), context)
            tracks.append(Track.trail(Style(colour, 2, alpha=0.4), tips))
            tracks.append(Track.stacked(Style(colour, 3.2), arrows(centre, tips, 12)))
        shown = [step.sample for step in steps if step.sample is not None]
        if shown:
            samples = context.lens.to_desk(context.cloud.points[shown])
            style = Style(INK, marker="circle", size=13, fill="#ffd43b")
            tracks.append(Track.ragged(style, samples, [s.sample is not None for s in steps]))
        return tracks

    def texts(self, steps: Sequence[NeuralStep]) -> dict[str, list[str]]:
        return diagram.link_texts(steps)

    def vectors(self, step: NeuralStep) -> dict[str, Points]:
        weights = {f"weight {n}": row for n, row in enumerate(step.weights, 1)}
        return {"centre": step.centre, **weights}

    def curve(self, run: Records, cloud: Cloud) -> Curve:
        """In the plane FVU counts only unit 1, and would lie flat while the next one learns."""
        if len(run.steps[-1].counting) == 1:
            return super().curve(run, cloud)
        errors = np.array([step.measure(cloud) for step in run.steps])
        return Curve(NeuralStep.measure_name, np.maximum(100 * errors, FLOOR), "%")

    def overlay_tracks(
        self, overlay: str, context: Context, seen: Reading[NeuralStep] | None
    ) -> Iterable[Track]:
        if seen and overlay == "forces":
            return forces.force_tracks(seen)
        if seen and overlay == "deflated":
            return [forces.deflated_track(seen)]
        return super().overlay_tracks(overlay, context, seen)

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[NeuralStep] | None
    ) -> Iterable[Note]:
        if seen and overlay == "forces":
            return forces.force_notes(seen)
        if seen and overlay == "deflated":
            return [forces.deflated_note(seen)]
        return super().overlay_notes(overlay, context, seen)

    def overlay_card(
        self, overlay: str, context: Context, seen: Reading[NeuralStep] | None
    ) -> h.Node:
        if seen and overlay == "curves":
            return curves_card(seen)
        if seen and overlay == "theory":
            return theory_card(seen)
        return super().overlay_card(overlay, context, seen)

    def curve_legend(self, steps: Sequence[NeuralStep]) -> h.Node:
        iterations = steps[-1].iteration
        thinned = iterations >= len(steps)
        return f"{iterations:,} iterations in {len(steps) - 1} steps" if thinned else None

    def cards(self, seen: Reading[NeuralStep]) -> h.Node:
        return diagram.network_card(seen)
