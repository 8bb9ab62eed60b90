"""How groups with local axes are drawn, pinned and exported."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

import htpy as h
import numpy as np

from pcasom.datasets import csv_text
from pcasom.engine import PAPEX, Cloud, LocalAxesStep, Method, Points
from pcasom.engine.wording import counted

from ...display.charts import tick_legend
from ...display.marks import Style, Track
from ..context import Context, Look
from ..pca_line import pca_note, pca_track
from ..reading import Reading, Records
from ..shape import Curve, Export, Figure, Note, Shape
from ..starts import StartKind
from . import marks, pins
from .tree import tree_card


class OneGroup(StartKind):
    hint = "PAPEX needs no start: it begins with all the points in one group. Press Learn."
    most = pins.most_places(int(PAPEX.options()["max_groups"].high))
    editable = False

    def placed(self, start: Points, place: Points, clicks: int, context: Context) -> Points:
        raise ValueError(self.hint)

    def random(self, start: Points, seed: int, context: Context) -> Points:
        raise ValueError(self.hint)

    def principal(self, start: Points, context: Context) -> Points:
        raise ValueError(self.hint)

    def handles(self, start: Points, context: Context) -> Points:
        return np.empty((0, 2))


def _weights(seen: Reading[LocalAxesStep]) -> str:
    weights = seen.step.weights(seen.cloud)
    names = seen.context.data.row_names or range(1, len(weights) + 1)
    header = ["row", *(f"group {number + 1}" for number in range(weights.shape[1]))]
    return csv_text(
        header, ([name, *row] for name, row in zip(names, weights.tolist(), strict=True))
    )


class Groups(Shape[LocalAxesStep]):
    record = LocalAxesStep
    starts = OneGroup()
    overlays = ("groups", "residuals", "formula")
    figures = MappingProxyType(
        {"groups": Figure("Groups", lambda steps, _: len(steps[-1].groups), "count")}
    )
    exports = MappingProxyType(
        {"weights.csv": Export("Weights (CSV)", "Each group's part of each row.", _weights)}
    )
    knobs = MappingProxyType({"max_groups": "Most groups"})
    options_restart = True
    formula_note = "r is a group's weight for a point, L the likelihood, and p counts free numbers."

    def sample(self, look: Look) -> Style:
        return Style(look.colour, width=2.6)

    def size(self, step: LocalAxesStep) -> int:
        return 40 * len(step.groups)  # a trial is many steps of EM

    def start_from(self, step: LocalAxesStep, context: Context) -> Points:
        return step.centre[None]

    def tracks(self, steps: Sequence[LocalAxesStep], context: Context) -> list[Track]:
        return [pca_track(context), *marks.tracks(steps, context)]

    def start_tracks(
        self, start: Points, steps: Sequence[LocalAxesStep], context: Context
    ) -> list[Track]:
        return marks.tracks(steps, context) if steps else []

    def texts(self, steps: Sequence[LocalAxesStep]) -> dict[str, list[str]]:
        return {"size": [counted(len(step.groups), "group") for step in steps]}

    def vectors(self, step: LocalAxesStep) -> dict[str, Points]:
        vectors: dict[str, Points] = {}
        for number, (centre, axis) in enumerate(zip(step.centres, step.directions, strict=True), 1):
            vectors |= {f"centre {number}": centre, f"direction {number}": axis}
        return vectors

    def pin_places(self, step: LocalAxesStep, context: Context) -> Points:
        return pins.places_of(step)

    def pinned(self, places: Points, method: Method) -> LocalAxesStep:
        return pins.step_of(places)

    def outline(self, step: LocalAxesStep, context: Context) -> Points:
        return np.vstack([marks.ellipse(step.centre, group, context) for group in step.groups])

    def curve(self, run: Records, cloud: Cloud) -> Curve:
        """BIC itself depends on the data's units, and only its changes mean anything."""
        return Curve("Change in BIC", np.array([s.bic - run.steps[0].bic for s in run.steps]))

    def curve_legend(self, steps: Sequence[LocalAxesStep]) -> h.Node:
        return tick_legend("a split") if steps[-1].splits else None

    def overlay_tracks(
        self, overlay: str, context: Context, seen: Reading[LocalAxesStep] | None
    ) -> Iterator[Track]:
        if overlay == "groups" and seen and seen.step.splits:
            yield from marks.tinted(seen.step, context)

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[LocalAxesStep] | None
    ) -> Iterator[Note]:
        if overlay == "groups" and seen and seen.run.has_result:
            yield pca_note(context)
            for number, spot in enumerate(context.lens.to_desk(seen.step.centres), 1):
                yield spot, str(number)

    def overlay_card(
        self, overlay: str, context: Context, seen: Reading[LocalAxesStep] | None
    ) -> h.Node:
        return tree_card(seen) if overlay == "groups" and seen and seen.run.has_result else None
