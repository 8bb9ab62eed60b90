"""One adapter for each shape of model. Nothing outside this folder asks which a record has."""

from typing import Any

from pcasom.engine import Method

from .axes import PrincipalAxes
from .centres import Centres
from .chain import Chain
from .context import Context, Look
from .gas import Gas
from .groups import Groups
from .lattice import Net
from .network import Weights
from .reading import Reading
from .shape import Shape
from .slanted import Discriminants, Sources

__all__ = ["SHAPES", "Context", "Look", "Reading", "Shape", "shape_of"]

_ADAPTERS: tuple[Shape[Any], ...] = (
    PrincipalAxes(),
    Weights(),
    Discriminants(),
    Sources(),
    Groups(),
    Chain(),
    Centres(),
    Gas(),
    Net(),
)
SHAPES = {shape.record: shape for shape in _ADAPTERS}


def shape_of(method: Method | type[Method]) -> Shape[Any]:
    """The adapter for a method's records, or for the nearest class that they derive from."""
    for record in getattr(method, "shape", object).__mro__:
        if record in SHAPES:
            return SHAPES[record]
    name = (method if isinstance(method, type) else type(method)).__name__
    known = ", ".join(record.__name__ for record in SHAPES)
    raise ValueError(f"The applet cannot draw {name}. Set its `shape` to one of: {known}.")
