"""What the applet asks of a shape of model. Each adapter answers for one class of record."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic

import htpy as h
import numpy as np

from pcasom.engine import Cloud, Method, Points, Step

from ..display.marks import Style, Track
from .context import Context, Look
from .reading import Reading, Records, S
from .starts import StartKind

NOTHING: Mapping[str, Any] = MappingProxyType({})

#: A text, and the spot of the desk that it is about.
Note = tuple[Points, str]


@dataclass(frozen=True)
class Figure(Generic[S]):
    """A number read off the last of some records. Its `unit` is "", "%", "°" or "count"."""

    label: str
    measure: Callable[[Sequence[S], Cloud], float | None]
    unit: str = ""
    tip: str = ""


@dataclass(frozen=True)
class Export(Generic[S]):
    """A file that the Export dialog offers. A name that ends in .png is written as SVG."""

    label: str
    note: str
    text: Callable[[Reading[S]], str]


@dataclass(frozen=True, eq=False)
class Curve:
    """The main curve of a history: one value a record."""

    title: str
    values: Points
    unit: str = ""


class Shape(ABC, Generic[S]):
    record: type[Step]
    starts: StartKind
    #: The toggles of See why that show something for this shape.
    overlays: tuple[str, ...] = ("residuals", "formula")
    #: What lessons can check and quote, by name. Lessons are stored, so each keeps its meaning.
    figures: Mapping[str, Figure[S]] = NOTHING
    #: The figures that stand beside the desk for the step on view, and beside a pin.
    facts: tuple[str, ...] = ()
    #: By file name.
    exports: Mapping[str, Export[S]] = NOTHING
    #: Options that get a slider beside the desk, with their short labels.
    knobs: Mapping[str, str] = NOTHING
    #: Options that decide how many rows a start has, so that changing one drops the start.
    sizing_options: tuple[str, ...] = ()
    #: Whether other options make another experiment, which learns from its start again.
    options_restart = False
    compares_starts = False
    #: Options that it begins with when many variables take the place of two.
    first_options: Mapping[str, int] = NOTHING
    formula_note = ""
    owners_hint = "A node that will move has an arrow."
    curve_height = 96

    def sample(self, look: Look) -> Style:
        """How the tableau shows it."""
        return look.joined_nodes(70)

    def sizing(self, method: Method) -> list[str]:
        return [name for name in self.sizing_options if name in method.options()]

    def option_limits(self, variables: int) -> dict[str, int]:
        """The most that options of these names can ask of data with so many variables."""
        return {}

    def idle_options(self, method: Method) -> list[str]:
        """Those that the method's other options leave with nothing to do."""
        return []

    def check(self, method: Method, cloud: Cloud) -> None:
        """Raise ValueError if the desk cannot hold this method's model of these points."""

    def size(self, step: S) -> int:
        """How many places each point is measured against."""
        return 1

    @abstractmethod
    def start_from(self, step: S, context: Context) -> Points:
        """The start that goes on from a record."""

    def handles(self, step: S, context: Context) -> Points:
        """Where on the desk each row of that start can be grabbed."""
        return self.starts.handles(self.start_from(step, context), context)

    @abstractmethod
    def tracks(self, steps: Sequence[S], context: Context) -> list[Track]:
        """What the desk shows at each of the records."""

    def start_tracks(self, start: Points, steps: Sequence[S], context: Context) -> list[Track]:
        """What it shows before Learn. A start that could not learn has no record."""
        return self.tracks(steps, context) if steps else self.starts.tracks(start, context)

    def texts(self, steps: Sequence[S]) -> dict[str, list[str]]:
        """For each slot that follows playback, its text at each record."""
        return {}

    @abstractmethod
    def vectors(self, step: S) -> dict[str, Points]:
        """A record's numbers for the history's CSV, by name."""

    @abstractmethod
    def pin_places(self, step: S, context: Context) -> Points:
        """Places that fix the model. Being places, they follow a change of units."""

    @abstractmethod
    def pinned(self, places: Points, method: Method) -> Step:
        """The record that those places stand for, or ValueError if they cannot."""

    @abstractmethod
    def outline(self, step: S, context: Context) -> Points:
        """The line on the desk that a pin leaves."""

    def axis(self, step: S) -> Points | None:
        """The direction along which Projections looks, if the model has one."""
        return None

    def overlay_tracks(
        self, overlay: str, context: Context, seen: Reading[S] | None
    ) -> Iterable[Track]:
        """Its own marks for a toggle of See why. Nothing is `seen` while there is no start."""
        return ()

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[S] | None
    ) -> Iterable[Note]:
        """Its own texts on the desk."""
        return ()

    def overlay_card(self, overlay: str, context: Context, seen: Reading[S] | None) -> h.Node:
        """Its own picture beside the desk."""
        return None

    def overlay_layer(self, overlay: str, context: Context, seen: Reading[S]) -> h.Node:
        """Its own picture over the desk."""
        return None

    def is_paced(self, overlay: str, context: Context) -> bool:
        """Whether playback must wait for a toggle's picture, though it is no step overlay."""
        return False

    def remark(self, seen: Reading[S]) -> str:
        """Advice on a finished history."""
        return ""

    def curve(self, run: Records, cloud: Cloud) -> Curve:
        return Curve("FVU by step", 100 * np.array(run.fvu), "%")

    def shows_marks(self, asked: frozenset[str]) -> bool:
        """Whether the curve ticks its marked records, given the figures that a lesson asks for."""
        return True

    def curve_legend(self, steps: Sequence[S]) -> h.Node:
        return None

    def cards(self, seen: Reading[S]) -> h.Node:
        """Pictures beside the desk that need no toggle."""
        return None
