"""The files that Export offers for a map."""

import htpy as h
import numpy as np

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH, csv_text

from ...display.figures import number as figure
from ...display.marks import CLASS_PALETTE, INK
from ...display.svg import file_root, label, shape
from . import pictures
from .layout import MARGIN, painted, planes_on_view
from .pictures import MEANINGS, Seen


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
    root = file_root(height)
    cells = painted(seen, picture, planes_on_view(seen.context), True)
    return str(
        root[
            h.rect(width="100%", height="100%", fill="#fff"),
            cells,
            h.g(fill=INK, font_size=12)[marks],
        ]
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


def node_table(seen: Seen) -> str:
    """Each node's place on the lattice, its figures, and its values in the data's own units."""
    step, names = seen.step, seen.context.data.names
    hits = np.bincount(seen.owners, minlength=len(step.nodes)).tolist()
    figures = zip(hits, step.u_matrix.ravel().tolist(), strict=True)
    pairs = zip(figures, seen.context.to_own(step.nodes).tolist(), strict=True)
    rows = (
        [node + 1, *(index + 1 for index in divmod(node, step.lattice.columns)), *own, *values]
        for node, (own, values) in enumerate(pairs)
    )
    return csv_text(["node", "map row", "map column", "hits", "U-matrix", *names], rows)
