"""Small values that actions leave in the state, for the page or for the next action."""

from dataclasses import dataclass
from typing import NamedTuple


class ShownSlide(NamedTuple):
    """Which slide is on the desk, and the step at which it opened."""

    number: int
    step: int


class Grip(NamedTuple):
    """A row of the points, of the student's line, or of a family's start."""

    owner: str
    row: int


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    refusal: bool = False


@dataclass(frozen=True, eq=False)
class Cue:
    """Asks the player to show a step, and perhaps to play on from it."""

    key: str
    step: int
    play: bool


@dataclass(frozen=True, eq=False)
class Download:
    """A file for the visitor. With `rasterise`, the page turns the SVG text into a PNG."""

    name: str
    media_type: str
    text: str
    rasterise: bool = False

    @classmethod
    def of(cls, name: str, text: str) -> "Download":
        """A table, or a picture that is given as SVG."""
        is_table = name.endswith(".csv")
        return cls(name, "text/csv" if is_table else "image/svg+xml", text, name.endswith(".png"))
