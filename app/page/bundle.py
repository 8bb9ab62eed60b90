"""The applet's scripts, styles and HTML as the one script that a Panel component can carry."""

import json
import re
from urllib.parse import quote

from . import shell
from .plot import desk_plot_json


def component_script() -> str:
    modules = {name: shell.static_text(name) for name in (*shell.modules(), "component.js")}
    styles = "".join(shell.static_text(f"css/{name}.css") for name in (*shell.SHEETS, "component"))
    icon = "data:image/svg+xml," + quote(shell.static_text("icon.svg"))
    applet = shell.template("applet.html").render(icon=icon, plot=desk_plot_json())
    html = (
        f"<style>{_within_frame(styles)}</style>"
        f'<div class="frame"><div class="window">{applet}</div></div>'
    )
    constants = f"const MODULES = {json.dumps(modules)}\nconst HTML = {json.dumps(html)}\n"
    return constants + shell.static_text("loader.js")


def _within_frame(styles: str) -> str:
    """The sheets lay the applet out by the window's size. A component goes by its own."""
    styles = styles.replace(":root", ".frame").replace("@media (m", "@container frame (m")
    return re.sub(r"(?<=\d)d?v([hw])\b", r"cq\1", styles)
