"""How the visitor looks at the scene and which tools are in hand. Undo leaves these alone."""

from typing import Any

import param

from pcasom.datasets import COLOURS, MAX_POINTS, MAX_VARIABLES
from pcasom.engine import MAX_TRIES

from ..families import FAMILIES
from . import checks
from .overlays import OVERLAYS

TABS = {"data": "Data set", **{key: f.label for key, f in FAMILIES.items()}, "std": "Std. data"}
BRUSHES = {"point": "One point", "scatter": "Scatter", "erase": "Erase", "move": "Move"}
PLACINGS = {"pca": "on the axis", "random": "at random"}
MAP_PICTURES = ["usual", "u_matrix", "hits", "names", "planes", "nodes"]


def _choice(default: str, objects: list[str], label: str) -> Any:
    return param.Selector(default=default, objects=objects, label=label)


class Settings(param.Parameterized):
    """A scene stores these by name, so a name and its meaning never change."""

    tab: str = _choice(default="data", objects=list(TABS), label="Tab")
    #: The family whose history is on view: that of the last method tab visited.
    focus: str = _choice(default="pca", objects=list(FAMILIES), label="Method")

    brush: str = _choice(default="scatter", objects=list(BRUSHES), label="Brush")
    colour = param.Integer(default=0, bounds=(0, COLOURS - 1), label="Colour")
    count = param.Integer(default=10, bounds=(1, 10_000), label="Number of points")
    caliber = param.Integer(default=24, bounds=(2, 150), label="Caliber")
    scatter_count = param.Integer(default=2, bounds=(1, 1000), label="Points to add")
    scatter_radius = param.Integer(default=10, bounds=(1, 150), label="Scattering radius")
    placing: str = _choice(default="pca", objects=list(PLACINGS), label="Place the nodes")
    tries = param.Integer(default=100, bounds=(1, MAX_TRIES), label="Random starts")

    follow = param.Boolean(default=True, label="Follow")
    #: The row that is shown beside its reconstruction.
    row = param.Integer(default=0, bounds=(0, MAX_POINTS - 1), label="Row")

    delay = param.Integer(default=None, allow_None=True, bounds=(1, 10_000), label="Delay (ms)")
    show_error = param.Boolean(default=True, label="Show error")
    projector = param.Boolean(default=False, label="Projector")
    #: Whether a projector shows every card, and not only the figure under discussion.
    side_panel = param.Boolean(default=False, label="Side panel")

    map_picture: str = _choice(default="usual", objects=MAP_PICTURES, label="Picture of the map")
    map_large = param.Boolean(default=False, label="Large")
    first_variable = param.Integer(default=1, bounds=(1, MAX_VARIABLES), label="From variable")

    move = param.Integer(default=0, bounds=(0, 3), label="Move")
    #: Whether residuals and projections follow the student's line, as it moved last.
    line_in_hand = param.Boolean(default=False, label="Line in hand")


for _name, _overlay in OVERLAYS.items():
    Settings.param.add_parameter(
        _name, param.Boolean(default=_overlay.default, label=_overlay.label)
    )

SETTINGS = tuple(name for name in Settings.param if name != "name")
DEFAULT_SETTINGS = {name: Settings.param[name].default for name in SETTINGS}


def checked_setting(name: object, value: object) -> Any:
    """`value`, if the setting of that name can take it."""
    declared = Settings.param[checks.choice(name, "A setting", SETTINGS)]
    label = str(declared.label)
    if isinstance(declared, param.Selector):
        return checks.choice(value, label, list(declared.objects))
    if isinstance(declared, param.Integer) and declared.bounds:
        if value is None and declared.allow_None:
            return None
        low, high = declared.bounds
        return checks.whole(value, label, int(low or 0), int(high or 0))
    return checks.flag(value, label)
