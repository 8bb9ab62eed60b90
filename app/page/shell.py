"""The HTML page round the applet, for each way of serving it."""

from functools import cache
from pathlib import Path

import bokeh
import jinja2
import panel

APP = Path(__file__).parents[1]
STATIC = APP / "static"

_BOKEH = Path(bokeh.__file__).parent / "server" / "static" / "js"
_PANEL = Path(panel.__file__).parent / "dist"
_SHIMS = next((_PANEL / "bundled" / "reactiveesm").rglob("es-module-shims.min.js"))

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

#: Panel and Bokeh carry the first two, and a page needs only its own connector.
_NOT_MODULES = ("bridge.js", "star.js", "connect-server.js")


@cache
def template() -> jinja2.Template:
    text = (APP / "templates" / "index.html").read_text(encoding="utf-8")
    return jinja2.Environment(autoescape=True).from_string(text)


def variables(assets: str, connector: str = "connect-server.js") -> dict[str, object]:
    """`assets` is the static folder's address, and `connector` the script that finds Python."""
    version = f"{bokeh.__version__}-{panel.__version__}"  # with `v`, Tornado lets browsers cache
    return {
        "assets": assets,
        "connector": connector,
        "scripts": [f"{address}?v={version}" for address in LIBRARY_SCRIPTS],
        "modules": sorted(
            {path.name for path in STATIC.glob("*.js") if path.name not in _NOT_MODULES}
            | {connector}
        ),
    }
