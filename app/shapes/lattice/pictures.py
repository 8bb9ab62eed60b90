"""The ways to paint a map's cells. Each gives SVG for the page and for a file alike."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import htpy as h
import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from pcasom.engine import LatticeStep, Points
from pcasom.engine.arrays import Indices
from pcasom.engine.wording import without_round_off

from ...display.figures import number
from ...display.images import shaded
from ...display.marks import CLASS_PALETTE, INK
from ...display.svg import label, shape
from ..context import Context
from ..reading import Reading
from .sheet import Sheet

Seen = Reading[LatticeStep]

FIRST_LEVEL = ord("0")  # a film holds a cell's level of shade as one character from here on
LEVELS = 40
EMPTY = "#f1f3f7"
LARGEST_NAME = 13.0
MEANINGS = {
    "u_matrix": "Dark cells are far from their neighbours, so ridges part the clusters.",
    "hits": "A disc's area counts the points that its node owns, by class.",
    "names": "Each row's name stands at its node.",
    "planes": "Each variable's value at each node, from pale (low) to dark (high).",
    "nodes": "A node has the same variables as a row, so it can be drawn like one.",
}


def _ramp(*stops: str) -> Points:
    colours = np.array([list(bytes.fromhex(stop[1:])) for stop in stops])
    shares = np.linspace(0, len(stops) - 1, LEVELS)
    return np.column_stack([np.interp(shares, range(len(stops)), part) for part in colours.T])


def hexadecimal(colours: Points) -> list[str]:
    return ["#" + bytes(row).hex() for row in np.clip(colours, 0, 255).round().astype(np.uint8)]


# Both darken steadily, so that they also read in grey.
U_SHADES = hexadecimal(_ramp("#fffbe8", "#fdd58c", "#f2854f", "#b93a5c", "#56205f", "#1c1535"))
PLANE_COLOURS = _ramp("#f4fbe2", "#b5e2b8", "#4fb8c0", "#2472b5", "#172a6b")


def offered(context: Context) -> dict[str, str]:
    """The pictures that suit the data, by key. The first is the usual one."""
    data = context.data
    return {
        **({"nodes": "Colours"} if data.rgb else {}),
        "u_matrix": "U-matrix",
        "hits": "Hits",
        **({"names": "Names"} if any(data.row_names) else {}),
        "planes": "Variables",
        **({"nodes": "Images"} if data.image else {}),
    }


def chosen(context: Context) -> str:
    keys = offered(context)
    return context.map.picture if context.map.picture in keys else next(iter(keys))


def levels(values: Points, low: float, high: float) -> NDArray[np.uint8]:
    shares = (values.ravel() - low) / (high - low or 1.0)
    return np.asarray(np.rint(np.clip(shares, 0, 1) * (LEVELS - 1)), np.uint8)


def u_range(distances: Points) -> tuple[float, float]:
    """The ends of the scale. An even net has no ridges, so it must not reach the dark end."""
    low, high = without_round_off(
        [distances.min(), max(distances.max(), 1.8 * np.median(distances))]
    )
    return float(low), float(high)


def u_matrix_film(steps: Sequence[LatticeStep]) -> dict[str, list[str]]:
    film: dict[str, list[str]] = {"u-shades": [], "u-low": [], "u-high": []}
    for step in steps:
        low, high = u_range(distances := step.u_matrix)
        film["u-shades"].append((levels(distances, low, high) + FIRST_LEVEL).tobytes().decode())
        film["u-low"].append(number(low))
        film["u-high"].append(number(high))
    return film


def cells(sheet: Sheet, fills: Sequence[str | None], **attributes: str) -> h.Node:
    seam = float(np.clip(sheet.pitch.min() / 25, 0.1, 1))
    paths = (
        f'<path d="{sheet.outline(cell)}"' + (f' fill="{fill}"/>' if fill else "/>")
        for cell, fill in enumerate(fills)
    )
    return shape(h.g, stroke="#fff", stroke_width=seam, **attributes)[Markup("".join(paths))]


@lru_cache(maxsize=16)
def live_u_matrix(sheet: Sheet, key: str) -> Markup:
    """Bare cells, which the player shades from the film."""
    live = {"data_live": f"{key}.u-shades", "data_shades": " ".join(U_SHADES)}
    return Markup(cells(sheet, [None] * len(sheet.lattice), fill=EMPTY, **live))


def u_matrix(seen: Seen, sheet: Sheet, opacity: str = "1") -> h.Node:
    distances = seen.step.u_matrix
    shades = [U_SHADES[level] for level in levels(distances, *u_range(distances))]
    return cells(sheet, shades, fill_opacity=opacity)


def class_hits(seen: Seen) -> Indices:
    """(nodes, classes): how many points of each class a node owns."""
    colours, width = seen.context.data.colours, len(CLASS_PALETTE)
    codes = seen.owners * width + colours
    return np.bincount(codes, minlength=len(seen.step.nodes) * width).reshape(-1, width)


def hits(seen: Seen, sheet: Sheet) -> h.Node:
    """A pie for each node, whose area follows its count, over a faint U-matrix."""
    counts = class_hits(seen)
    totals = counts.sum(axis=1)
    radii = 0.48 * sheet.pitch.min() * np.sqrt(totals / totals.max())
    turns = 2 * np.pi * np.cumsum(counts, axis=1) / np.maximum(totals, 1)[:, None]

    def slices(colour: int) -> Iterator[str]:
        for cell in np.flatnonzero(counts[:, colour]).tolist():
            (x, y), r, end = sheet.centres[cell], radii[cell], turns[cell, colour]
            begin = turns[cell, colour - 1] if colour else 0.0
            # Two arcs, as a single one cannot make a whole circle.
            first, *rest = (
                f"{x + r * math.sin(turn):.1f} {y - r * math.cos(turn):.1f}"
                for turn in (begin, (begin + end) / 2, end)
            )
            yield f"M{x:.1f} {y:.1f}L{first}" + "".join(
                f"A{r:.1f} {r:.1f} 0 0 1 {to}" for to in rest
            )

    used = np.flatnonzero(counts.any(axis=0)).tolist()
    pies = (h.path(d="".join(slices(colour)), fill=CLASS_PALETTE[colour]) for colour in used)
    return [u_matrix(seen, sheet, "0.22"), pies]


def names(seen: Seen, sheet: Sheet) -> h.Node:
    """As many of each node's rows as its cell has room for."""
    data, owner = seen.context.data, seen.owners
    size = float(np.clip(sheet.pitch.min() / 6.5, 4, LARGEST_NAME))
    letters, lines = int(sheet.pitch[0] / (0.64 * size)), int(0.86 * sheet.pitch[1] / size)

    def written() -> Iterator[h.Node]:
        order = np.argsort(owner, kind="stable")
        used, firsts = np.unique(owner[order], return_index=True)
        for cell, rows in zip(used, np.split(order, firsts[1:]), strict=True):
            shown = rows if len(rows) <= lines else rows[: max(lines - 1, 1)]
            texts = [_shortened(data.row_names[row], letters) for row in shown]
            texts += [f"+{len(rows) - len(shown):,}"] * (len(shown) < len(rows) and lines > 1)
            x, y = sheet.centres[cell]
            for line, text in enumerate(texts):
                yield label(text, x, y + size * (line + 0.85 - len(texts) / 2), "middle")

    text = shape(h.g, fill=INK, font_size=size)[written() if letters > 1 else None]
    return [u_matrix(seen, sheet, "0.35"), text]


def _shortened(name: str, letters: int) -> str:
    """A name's end is kept too, as names often differ only there."""
    tail = (letters - 1) // 3 + 1
    return name if len(name) <= letters else f"{name[: max(letters - 1 - tail, 0)]}…{name[-tail:]}"


def nodes(seen: Seen, sheet: Sheet) -> h.Node:
    """Each node as the colour, or the image, that it is."""
    data, values = seen.context.data, seen.context.to_own(seen.step.nodes)
    if data.image is None:
        return cells(sheet, hexadecimal(values))
    lattice, (height, width) = sheet.lattice, data.image
    across = 2 * (max(height, width) // 2 + 1)
    down = max(height + 1, round(across * lattice.row_height))
    low, high = float(data.points.min()), float(data.points.max())
    mosaic = np.full((lattice.rows * down, round((lattice.places[:, 0].max() + 1) * across)), low)
    lefts = (lattice.places[:, 0] * across).astype(int) + (across - width) // 2
    tops = (lattice.rows - 1 - np.arange(len(values)) // lattice.columns) * down
    for image, top, left in zip(values, tops + (down - height) // 2, lefts, strict=True):
        mosaic[top : top + height, left : left + width] = image.reshape(height, width)
    size = np.minimum(sheet.size, np.array(mosaic.shape[::-1]) * 1.05 * sheet.pitch.min() / across)
    return sheet.image(shaded(mosaic, low, high), size)


def plane(seen: Seen, sheet: Sheet, variable: int, size: float) -> h.Node:
    """One variable's value at each node, under its name and over its range."""
    values = seen.context.to_own(seen.step.nodes)[:, variable]
    low, high = float(values.min()), float(values.max())
    x, y = sheet.middle.tolist()
    top, bottom = y - sheet.size[1] / 2, y + sheet.size[1] / 2
    name = _shortened(seen.context.data.names[variable], int(sheet.width / (0.58 * size)))
    return [
        sheet.painted(PLANE_COLOURS[levels(values, low, high)]),
        label(name, x, top - 0.35 * size, "middle", font_size=size, fill=INK),
        label(f"{number(low)} to {number(high)}", x, bottom + size, "middle", font_size=0.9 * size),
    ]


PAINTERS = {"u_matrix": u_matrix, "hits": hits, "names": names, "nodes": nodes}
