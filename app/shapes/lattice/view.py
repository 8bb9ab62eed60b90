"""The map's own view, in a card or in the desk's place, and linked to the desk by pointing."""

import htpy as h
import numpy as np

from pcasom.datasets import nearest_within
from pcasom.engine.wording import counted

from ...display.charts import WIDTH
from ...display.controls import button, card, does, live, number, pressed, select
from ...display.marks import INK, REACH, point_radius
from ...display.svg import DESK_BOX, dots, flipped, shape
from ..context import Context
from . import pictures
from .layout import PLANES_A_PAGE, painted, planes_on_view, sheets_of
from .net import GOLD
from .pictures import MEANINGS, Seen

MOST_LIT, MOST_NAMED = 2000, 6


def lit_node(seen: Seen, context: Context) -> int | None:
    """The cell under the pointer or, on the desk, the node under it or that of the point."""
    if context.map.pointer is not None:
        sheets, _ = sheets_of(seen, context, context.map.large)
        found = (sheet.cell_at(context.map.pointer) for sheet in sheets)
        return next((cell for cell in found if cell is not None), None)
    if context.pointer is None or context.map.large:
        return None
    row = nearest_within(context.lens.to_desk(seen.cloud.points), context.pointer, REACH)
    if row is not None:
        return int(seen.owners[row])
    return nearest_within(context.lens.to_desk(seen.step.nodes), context.pointer, REACH)


def _live_picture(seen: Seen, context: Context, lit: int | None) -> h.Node:
    picture, large = pictures.chosen(context), context.map.large
    sheets, height = sheets_of(seen, context, large)
    if picture == "u_matrix":
        cells = pictures.live_u_matrix(sheets[0], context.key)
    else:
        cells = painted(seen, picture, planes_on_view(context), large)
    rim = "" if lit is None else "".join(sheet.outline(lit) for sheet in sheets)
    return h.svg(
        "#map",
        viewBox=DESK_BOX if large else f"0 0 {WIDTH} {height:.1f}",
        role="img",
        aria_label=f"The map: {pictures.offered(context)[picture]}. {MEANINGS[picture]}",
        data_pointing="point_at_map",
    )[cells, h.path(".halo", d=rim), h.path(".lit", d=rim)]


def _description(seen: Seen, node: int) -> str:
    data, lattice = seen.context.data, seen.step.lattice
    row, column = divmod(node, lattice.columns)
    where = f"Node {node + 1}" if lattice.is_chain else f"Row {row + 1}, column {column + 1}"
    (rows,) = (seen.owners == node).nonzero()
    counts = zip(np.bincount(data.colours[rows]), data.colour_labels, strict=False)
    classes = [f"{n:,} of “{name}”" for n, name in sorted(counts, reverse=True) if n and name]
    named = filter(None, (data.row_names[row] for row in rows[:MOST_NAMED] if data.row_names))
    details = ", ".join(classes), ", ".join(named) + ", …" * (len(rows) > MOST_NAMED)
    sentence = f"{where} owns {counted(len(rows), 'point') if len(rows) else 'no point'}"
    sentence += f": {details[0]}." if classes else "."
    return f"{sentence} {details[1]}" if data.row_names else sentence


def _controls(context: Context) -> h.Node:
    offered, choose = pictures.offered(context), does("choose", name="map_picture")
    large = context.map.large
    enlarge = does("choose", name="map_large", value=not large)
    return h.div(".group.map-controls")[
        select("Picture of the map", offered, pictures.chosen(context), choose, quiet=True),
        button("Large", enlarge, "chip", aria_pressed=pressed(large), title="In the desk's place"),
    ]


def _scale_or_pager(context: Context) -> h.Node:
    picture, last = pictures.chosen(context), context.data.variables - PLANES_A_PAGE + 1
    if picture == "u_matrix":
        return h.p(".map-scale")[
            live(f"{context.key}.u-low"),
            h.i(style=f"background:linear-gradient(to right,{','.join(pictures.U_SHADES[::3])})"),
            live(f"{context.key}.u-high"),
        ]
    if picture == "planes" and last > 1:
        first, choose = planes_on_view(context).start + 1, does("choose", name="first_variable")
        return number("From variable", first, choose, min=1, max=last)
    return None


def _parts(seen: Seen, context: Context) -> h.Node:
    lit = lit_node(seen, context)
    note = MEANINGS[pictures.chosen(context)] if lit is None else _description(seen, lit)
    return [
        _live_picture(seen, context, lit),
        _scale_or_pager(context),
        h.p("#map-note.muted")[note],
    ]


def map_card(seen: Seen, context: Context) -> h.Node:
    if context.map.large:
        return None
    return card("Map", _parts(seen, context), corner=_controls(context), plain=True)


def on_the_desk(seen: Seen, context: Context) -> h.Node:
    """The large map, or else the lit node and its points."""
    if context.map.large:
        return h.div(".large-map")[_controls(context), _parts(seen, context)]
    if (lit := lit_node(seen, context)) is None:
        return None
    rows = np.flatnonzero(seen.owners == lit)[:MOST_LIT]
    points = flipped(context.lens.to_desk(seen.cloud.points[rows]))
    x, y = flipped(context.lens.to_desk(seen.step.nodes[lit]))
    size = 2 * point_radius(len(seen.cloud)) + 1
    return h.svg("#lit", viewBox=DESK_BOX)[
        dots(points, INK, size + 2),
        dots(points, GOLD, size),
        shape(h.circle, cx=x, cy=y, r=8, fill="none", stroke=INK, stroke_width=4),
        shape(h.circle, cx=x, cy=y, r=8, fill="none", stroke=GOLD, stroke_width=2),
    ]
