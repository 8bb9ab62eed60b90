"""The Bokeh plot of the desk. static/painter.js fills its sources in the browser."""

import json
import re
from pathlib import Path

from bokeh.embed import json_item
from bokeh.models import Circle, ColumnDataSource, CustomJS, MultiLine, Plot, Range1d, Scatter
from bokeh.models.glyph import Glyph

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH

from ..display.marks import STARS

STAR_SCRIPT = (Path(__file__).parents[1] / "static" / "star.js").read_text(encoding="utf-8")


def desk_plot_json() -> str:
    """For `Bokeh.embed.embed_item`. The plot belongs to no session, so it is built only once."""
    item = json_item(desk_plot())
    item["doc"].pop("defs", None)  # other components' models, which a site does not load
    # Its ids must be the same in every build, and never those of a session's models.
    ids: dict[str, str] = {}
    text = json.dumps(item, separators=(",", ":"))
    return re.sub(
        r'(?<="id":")[^"]+|(?<="root_id":")[^"]+',
        lambda found: ids.setdefault(found[0], f"desk{len(ids)}"),
        text,
    )


def desk_plot() -> Plot:
    plot = Plot(
        x_range=Range1d(start=0, end=DESK_WIDTH),
        y_range=Range1d(start=0, end=DESK_HEIGHT),
        sizing_mode="stretch_both",
        toolbar_location=None,
        title=None,
        min_border=1,  # Bokeh never clears its overlay's outermost pixel, so nothing may touch it
        background_fill_color=None,
        border_fill_color=None,
        outline_line_color=None,
        lod_threshold=None,
    )

    def layer(name: str, glyph: Glyph, columns: str, level: str = "overlay") -> None:
        """Moving marks go on the overlay canvas, so that a frame does not redraw the data."""
        source = ColumnDataSource({column: [] for column in columns.split()}, syncable=False)
        plot.add_glyph(source, glyph, name=name, level=level)

    def discs() -> Circle:
        return Circle(x="x", y="y", radius="radius", fill_color="colour", line_color=None)

    stars = {
        f"@{name}": CustomJS(args={"outline": outline.tolist()}, code=STAR_SCRIPT)
        for name, outline in STARS.items()
    }
    lines = MultiLine(
        xs="xs",
        ys="ys",
        line_color="colour",
        line_width="width",
        line_dash={"field": "dash"},
        line_join="round",
        line_cap="round",
    )
    markers = Scatter(
        x="x",
        y="y",
        marker="marker",
        size="size",
        fill_color="fill",
        line_color="colour",
        line_width=1.2,
        defs=stars,
    )
    layer("points", discs(), "x y radius colour", level="glyph")
    layer("fresh", discs(), "x y radius colour")
    layer("dots", discs(), "x y radius colour")
    layer("lines", lines, "xs ys colour width dash")
    layer("markers", markers, "x y marker size fill colour")
    return plot
