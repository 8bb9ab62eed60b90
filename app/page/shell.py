"""The HTML page round the applet, for each way of serving it."""

from functools import cache
from pathlib import Path

import bokeh
import jinja2
import panel

from .plot import desk_plot_json

APP = Path(__file__).parents[1]
STATIC = APP / "static"
SHEETS = (
    "page",
    "controls",
    "desk",
    "side",
    "pictures",
    "map",
    "dialog",
    "import",
    "lesson",
    "modes",
    "projector",
    "notices",
    "classroom",
)

_BOKEH = Path(bokeh.__file__).parent / "server" / "static" / "js"
_PANEL = Path(panel.__file__).parent / "dist"
_SHIMS = next((_PANEL / "bundled" / "reactiveesm").rglob("es-module-shims.min.js"))

#: This alone draws the desk. The others carry a session.
BOKEH_SCRIPT = _BOKEH / "bokeh.min.js"
#: The libraries' scripts in loading order, by their addresses on a Bokeh server.
LIBRARY_SCRIPTS = {
    **{
        f"static/js/{name}.min.js": _BOKEH / f"{name}.min.js"
        for name in ("bokeh", "bokeh-widgets", "bokeh-tables")
    },
    **{
        f"static/extensions/panel/{path.relative_to(_PANEL).as_posix()}": path
        for path in (_SHIMS, _PANEL / "panel.min.js")
    },
}

#: Each of these serves one host, or travels inside a Bokeh model.
_NOT_SHARED = ("bridge.js", "component.js", "connect-server.js", "loader.js", "star.js")


def static_text(name: str) -> str:
    return (STATIC / name).read_text(encoding="utf-8")


def modules() -> list[str]:
    names = (path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.js"))
    return sorted(name for name in names if name not in _NOT_SHARED)


@cache
def template(name: str = "index.html") -> jinja2.Template:
    loader = jinja2.FileSystemLoader(APP / "templates")
    return jinja2.Environment(loader=loader, autoescape=True).get_template(name)


@cache
def variables(assets: str, connector: str = "connect-server.js") -> dict[str, object]:
    """`assets` is the static folder's address, and `connector` the script that finds Python."""
    version = f"{bokeh.__version__}-{panel.__version__}"  # with `v`, Tornado lets browsers cache
    return {
        "icon": f"{assets}/icon.svg",
        "plot": desk_plot_json(),
        "assets": assets,
        "connector": connector,
        "scripts": [f"{address}?v={version}" for address in LIBRARY_SCRIPTS],
        "sheets": SHEETS,
        "modules": [*modules(), connector],
    }
