"""The map's own view: in a card, in the desk's place or in a file, and linked to the desk."""

from functools import lru_cache
from math import ceil

import htpy as h
import numpy as np
from markupsafe import Markup

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH, csv_text, nearest_within
from pcasom.engine import Lattice
from pcasom.engine.wording import counted

from ...display.caching import rendered_once
from ...display.charts import WIDTH
from ...display.controls import button, card, does, live, number, pressed, select
from ...display.figures import number as figure
from ...display.marks import CLASS_PALETTE, INK, REACH, point_radius
from ...display.svg import DESK_BOX, dots, flipped, label, shape
from ..context import Context
from . import pictures
from .net import GOLD
from .pictures import Seen
from .sheet import Sheet

PLANES_A_PAGE = 16
MOST_LIT, MOST_NAMED = 2000, 6
MARGIN = 8.0
MUTED = "#566070"
MEANINGS = {
    "u_matrix": "Dark cells are far from their neighbours, so ridges part the clusters.",
    "hits": "A disc's area counts the points that its node owns, by class.",
    "names": "Each row's name stands at its node.",
    "planes": "Each variable's value at each node, from pale (low) to dark (high).",
    "nodes": "A node has the same variables as a row, so it can be drawn like one.",
}


def _variables(context: Context) -> range:
    """Those whose planes are on view."""
    count = context.data.variables
    first = max(min(context.map.first_variable - 1, count - PLANES_A_PAGE), 0)
    return range(first, min(first + PLANES_A_PAGE, count))


@lru_cache(maxsize=32)
def _layout(lattice: Lattice, planes: int, large: bool) -> tuple[list[Sheet], float]:
    """One sheet, or one for each of so many `planes`, and the height of the whole picture."""
    width, margin = (DESK_WIDTH, MARGIN) if large else (WIDTH, 1.0)
    if not planes:
        height = DESK_HEIGHT if large else Sheet(lattice, 0, 0, width, 0.8 * width).size[1] + 2
        return [Sheet(lattice, margin, margin, width - 2 * margin, height - 2 * margin)], height
    height, text = (DESK_HEIGHT, 17) if large else (1.15 * width, 11)

    def tiled(across: int) -> list[Sheet]:
        wide, high = width / across, height / ceil(planes / across)
        if not large:
            high = min(high, Sheet(lattice, 0, 0, wide - 6, wide - 6).size[1] + 2 * text + 3)
        corners = ((n % across * wide + 3, n // across * high + text) for n in range(planes))
        return [Sheet(lattice, x, y, wide - 6, max(high - 2 * text - 3, 1)) for x, y in corners]

    sheets = max(map(tiled, range(1, planes + 1)), key=lambda each: each[0].size.prod().round())
    return sheets, height if large else sheets[-1].y + sheets[-1].height + text + 3


def _sheets(seen: Seen, context: Context, large: bool) -> tuple[list[Sheet], float]:
    planes = len(_variables(context)) if pictures.chosen(context) == "planes" else 0
    return _layout(seen.step.lattice, planes, large)


@rendered_once
def _painted(seen: Seen, picture: str, variables: range, large: bool) -> h.Node:
    sheets, _ = _layout(seen.step.lattice, len(variables) * (picture == "planes"), large)
    if picture != "planes":
        return pictures.PAINTERS[picture](seen, sheets[0])
    size, pairs = 12.0 if large else 8.5, zip(sheets, variables, strict=True)
    return h.g(fill=MUTED)[(pictures.plane(seen, *pair, size) for pair in pairs)]


def lit_node(seen: Seen, context: Context) -> int | None:
    """The cell under the pointer or, on the desk, the node under it or that of the point."""
    if context.map.pointer is not None:
        sheets, _ = _sheets(seen, context, context.map.large)
        found = (sheet.cell_at(context.map.pointer) for sheet in sheets)
        return next((cell for cell in found if cell is not None), None)
    if context.pointer is None or context.map.large:
        return None
    row = nearest_within(context.lens.to_desk(seen.cloud.points), context.pointer, REACH)
    if row is not None:
        return int(seen.owners[row])
    return nearest_within(context.lens.to_desk(seen.step.nodes), context.pointer, REACH)


def _live_picture(seen: Seen, context: Context) -> h.Node:
    picture, large = pictures.chosen(context), context.map.large
    (sheets, height), lit = _sheets(seen, context, large), lit_node(seen, context)
    if picture == "u_matrix":
        painted = pictures.live_u_matrix(sheets[0], context.key)
    else:
        painted = _painted(seen, picture, _variables(context), large)
    rim = "" if lit is None else "".join(sheet.outline(lit) for sheet in sheets)
    return h.svg(
        "#map",
        viewBox=DESK_BOX if large else f"0 0 {WIDTH} {height:.1f}",
        role="img",
        aria_label=f"The map: {pictures.offered(context)[picture]}. {MEANINGS[picture]}",
        data_pointing="point_at_map",
    )[painted, h.path(".halo", d=rim), h.path(".lit", d=rim)]


def _description(seen: Seen, node: int) -> str:
    data, lattice = seen.context.data, seen.step.lattice
    row, column = divmod(node, lattice.columns)
    where = f"Node {node + 1}" if lattice.is_chain else f"Row {row + 1}, column {column + 1}"
    (rows,) = (seen.owners == node).nonzero()
    counts = zip(np.bincount(data.colours[rows]), data.colour_labels, strict=False)
    classes = [f"{n:,} × {name}" for n, name in sorted(counts, reverse=True) if n and name]
    named = filter(None, (data.row_names[row] for row in rows[:MOST_NAMED] if data.row_names))
    details = ", ".join(classes), ", ".join(named) + ", …" * (len(rows) > MOST_NAMED)
    sentence = f"{where} owns {counted(len(rows), 'point') if len(rows) else 'no point'}"
    sentence += f": {details[0]}." if classes else "."
    return f"{sentence} {details[1]}" if data.row_names else sentence


def map_card(seen: Seen, context: Context) -> h.Node:
    picture, large, lit = pictures.chosen(context), context.map.large, lit_node(seen, context)
    choose = does("choose", name="map_picture")
    enlarge = does("choose", name="map_large", value=not large)
    scale = h.p(".map-scale")[
        live(f"{context.key}.u-low"),
        h.i(style=f"background:linear-gradient(to right,{','.join(pictures.U_SHADES[::3])})"),
        live(f"{context.key}.u-high"),
    ]
    last = context.data.variables - PLANES_A_PAGE + 1
    first = does("choose", name="first_variable")
    return card(
        "Map",
        None if large else _live_picture(seen, context),
        scale if picture == "u_matrix" else None,
        number("From variable", _variables(context).start + 1, first, min=1, max=last)
        if picture == "planes" and last > 1
        else None,
        h.p("#map-note.muted")[MEANINGS[picture] if lit is None else _description(seen, lit)],
        corner=h.div(".group")[
            select("Picture of the map", pictures.offered(context), picture, choose, quiet=True),
            button(
                "Large", enlarge, "chip", aria_pressed=pressed(large), title="In the desk's place"
            ),
        ],
    )


def on_the_desk(seen: Seen, context: Context) -> h.Node:
    """The large map, or else the lit node and its points."""
    if context.map.large:
        return h.div(".large-map")[_live_picture(seen, context)]
    if (lit := lit_node(seen, context)) is None:
        return None
    rows = np.flatnonzero(seen.owners == lit)[:MOST_LIT]
    points = flipped(context.lens.to_desk(seen.cloud.points[rows]))
    x, y = flipped(context.lens.to_desk(seen.step.nodes[lit]))
    size = 2 * point_radius(len(seen.cloud)) + 1
    return h.svg("#lit", viewBox=DESK_BOX)[
        dots(points, INK, size + 2),
        dots(points, GOLD, size),
        shape(h.circle, cx=x, cy=y, r=6, fill=context.look.colour, stroke=INK, stroke_width=2),
    ]


def _key(seen: Seen, picture: str) -> tuple[list[h.Node], int]:
    """What the card explains beside the map, a file must explain under it. Gives its height too."""
    marks, x, y = [label(MEANINGS[picture], MARGIN, DESK_HEIGHT + 12)], MARGIN, DESK_HEIGHT + 30
    entries: list[tuple[str, str]] = []
    if picture == "u_matrix":
        steps = np.linspace(*pictures.u_range(seen.step.u_matrix), 4)
        entries = list(zip(map(figure, steps), pictures.U_SHADES[::13], strict=True))
    elif picture == "hits":
        entries = list(zip(seen.context.data.colour_labels, CLASS_PALETTE, strict=False))
    for name, colour in entries:
        width = 30 + 6.2 * len(name[:60])
        if name:
            x, y = (MARGIN, y + 18) if x + width > DESK_WIDTH else (x, y)
            box = shape(h.rect, x=x, y=y - 10, width=12, height=12, fill=colour, stroke="#dde1e8")
            marks, x = [*marks, box, label(name[:60], x + 16, y)], x + width
    return marks, y + 10 if x > MARGIN else y - 8


def picture_file(seen: Seen) -> str:
    picture = pictures.chosen(seen.context)
    marks, height = _key(seen, picture)
    root = h.svg(
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {DESK_WIDTH} {height}",
        width=DESK_WIDTH,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
        font_size=12,
    )
    painted: Markup = _painted(seen, picture, _variables(seen.context), True)
    return str(
        root[h.rect(width="100%", height="100%", fill="#fff"), painted, h.g(fill=INK)[marks]]
    )


def row_nodes(seen: Seen) -> str:
    """Rows and nodes are counted from 1, as on the page. A distance is in the units that learn."""
    data, owner = seen.context.data, seen.owners
    labels = dict(enumerate(data.colour_labels))
    row, column = np.divmod(owner, seen.step.lattice.columns)
    columns = {
        "row": range(1, len(owner) + 1),
        **({"name": data.row_names} if data.row_names else {}),
        **({"class": [labels.get(c, "") for c in data.colours.tolist()]} if labels else {}),
        "node": (owner + 1).tolist(),
        "map row": (row + 1).tolist(),
        "map column": (column + 1).tolist(),
        "distance": np.linalg.norm(seen.cloud.points - seen.step.nodes[owner], axis=1).tolist(),
    }
    return csv_text(columns, zip(*columns.values(), strict=True))
