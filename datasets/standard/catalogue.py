"""The sets of the Std. data tab. Links name them, so a name and its points never change."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from ..point_set import Floats, PointSet
from . import mixtures, real, shapes, solids


@dataclass(frozen=True)
class StandardSet:
    """A generated set, or real data in its own units with a `credit`."""

    name: str
    label: str
    variables: int
    _build: Callable[[], PointSet] = field(repr=False)
    credit: str = ""

    @property
    def real(self) -> bool:
        return bool(self.credit)

    def load(self) -> PointSet:
        """The set, built once. Every visitor shares its arrays, so they are read-only."""
        return self._point_set

    @cached_property
    def _point_set(self) -> PointSet:
        point_set = self._build()
        point_set.points.flags.writeable = False
        point_set.colours.flags.writeable = False
        return point_set


def _shape(name: str, label: str, draw: Callable[[], Floats]) -> StandardSet:
    return StandardSet(name, label, 2, lambda: PointSet(draw()))


def _real(name: str, label: str, file: real.DataFile, columns: Sequence[int]) -> StandardSet:
    return StandardSet(name, label, len(columns), partial(file.read, columns), file.credit)


STANDARD: dict[str, StandardSet] = {
    entry.name: entry
    for entry in (
        _shape("spiral", "Spiral", shapes.spiral),
        _shape("s-horizontal", "S horizontal", shapes.s_horizontal),
        _shape("s-vertical", "S vertical", shapes.s_vertical),
        _shape("horseshoe", "Horseshoe", shapes.horseshoe),
        _shape("arc", "Shallow arc", shapes.arc),
        _shape("line", "Line", shapes.line),
        _shape("ellipse", "Tilted ellipse", shapes.ellipse),
        _shape("ring", "Ring", shapes.ring),
        _shape("zigzag", "Zigzag", shapes.zigzag),
        _shape("cross", "Cross", shapes.cross),
        _shape("tree", "Tree", shapes.tree),
        _shape("two-blobs", "Two blobs", shapes.two_blobs),
        _shape("square", "Uniform square", shapes.square),
        StandardSet("parallel-clouds", "Parallel clouds", 2, mixtures.parallel_clouds),
        StandardSet("three-clouds", "Three clouds", 2, mixtures.three_clouds),
        StandardSet("sheared-square", "Sheared square", 2, mixtures.sheared_square),
        StandardSet("slanted-cross", "Slanted cross", 2, mixtures.slanted_cross),
        StandardSet("two-signals", "Two signals", 2, mixtures.two_signals),
        StandardSet("slab", "Tilted slab", 3, solids.slab),
        StandardSet("swiss-roll", "Swiss roll", 3, solids.swiss_roll),
        StandardSet("colours", "Random colours", 3, solids.random_colours),
        _real("pearson", "Pearson's points", real.PEARSON, (0, 1)),
        _real("penguins", "Penguin bills", real.PENGUINS, (0, 1)),
        _real("penguin-mass", "Penguin mass (g)", real.PENGUINS, (2, 3)),
        _real("penguin-mass-kg", "Penguin mass (kg)", real.PENGUINS, (2, 4)),
        _real("iris", "Iris", real.IRIS, (2, 3)),
        _real("anscombe-1", "Anscombe 1", real.ANSCOMBE, (0, 1)),
        _real("anscombe-2", "Anscombe 2", real.ANSCOMBE, (2, 3)),
        _real("anscombe-3", "Anscombe 3", real.ANSCOMBE, (4, 5)),
        _real("anscombe-4", "Anscombe 4", real.ANSCOMBE, (6, 7)),
        _real("auto-mpg", "Auto MPG", real.AUTO_MPG, (0, 1)),
        _real("iris-all", "All of iris", real.IRIS, range(4)),
        _real("penguins-all", "All of penguins", real.PENGUINS, range(4)),
        _real("wine", "Wine", real.WINE, range(13)),
        _real("digits", "Digits", real.DIGITS, range(64)),
    )
}
#: The sets that are drawn in the desk's own coordinates.
SHAPES = {
    name: entry for name, entry in STANDARD.items() if entry.variables == 2 and not entry.real
}


def standard(name: str) -> Floats:
    """The points of a standard set, as an (m, d) array of the caller's own."""
    if name not in STANDARD:
        raise ValueError(f"There is no standard set {name!r}. Choose from {', '.join(STANDARD)}.")
    return STANDARD[name].load().points.copy()
