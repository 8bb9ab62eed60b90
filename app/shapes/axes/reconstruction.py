"""One row of the data beside what its scores bring back."""

from collections.abc import Iterator

import htpy as h
import numpy as np

from pcasom.engine import AxesStep, Points
from pcasom.engine.wording import counted, without_round_off

from ...display import images
from ...display.charts import Series, curve_chart
from ...display.controls import card, does
from ...display.controls import number as number_field
from ...display.figures import number
from ...display.marks import INK, Style, Track
from ...display.svg import swatch
from ..context import Context

MOST_ROWS, MOST_SCORES = 16, 12
ORIGINAL = Style(INK, width=1.4)


def _pair(step: AxesStep, context: Context) -> Points:
    """The chosen row and its reconstruction, in the units that learn."""
    row = context.cloud.points[[context.row]]
    return np.vstack([row, step.reconstruct(row)])


def row_tracks(step: AxesStep, context: Context) -> Iterator[Track]:
    spots = context.lens.to_desk(_pair(step, context))
    yield Track.still(Style(INK, 1.2, (2, 3)), spots)
    # On the axes of its own components the two coincide, so one is a ring round the other.
    for spot, fill, size in zip(spots, ("#ffd43b", context.look.colour), (15, 7), strict=True):
        yield Track.still(Style(INK, marker="circle", size=size, fill=fill), spot[None])


def reconstruction_card(step: AxesStep, context: Context, whose: str) -> h.Node:
    data, pair = context.data, _pair(step, context)
    scores = without_round_off(step.transform(pair[:1])[0])
    listed = ", ".join(map(number, scores[:MOST_SCORES])) + ", …" * (len(scores) > MOST_SCORES)
    chooser = number_field("Row", context.row + 1, does("set_row"), min=1, max=len(data.points))
    return card(
        "Reconstruction",
        h.div(".buttons")[chooser, h.span(".muted")[data.row_title(context.row)[:60]]],
        _comparison(data.points[context.row], context.to_own(pair[1]), len(scores), context),
        h.p("#scores.muted")[h.b[f"{counted(len(scores), 'score')}: "], listed],
        corner=h.span(".muted")[whose],
    )


def _comparison(row: Points, rebuilt: Points, count: int, context: Context) -> h.Node:
    data, source = context.data, f"From {count:,}"
    if data.image:
        low, high = float(data.points.min()), float(data.points.max())
        pictures = {
            f"All {data.variables:,}": images.shaded(row, low, high),
            source: images.shaded(rebuilt, low, high),
            "Lost": images.signed(row - rebuilt, high - low),
        }
        tiles = (images.tile(p.reshape(*data.image, 3), name) for name, p in pictures.items())
        return h.div(".tiles.large")[tiles]
    if data.variables > MOST_ROWS:
        style = Style(context.look.colour, width=1.6)
        series = [Series(row, ORIGINAL), Series(rebuilt, style)]
        title = "The row and its reconstruction, variable by variable"
        return [
            curve_chart(title, series, height=90, logarithmic=False, with_cursor=False),
            h.p(".legend")[swatch(ORIGINAL), "the row ", swatch(style), source.lower()],
        ]
    colours = [images.tile(np.clip(c, 0, 255)[None, None], "") for c in (row, rebuilt) if data.rgb]
    # A value of 0 comes back as round-off, which is small beside that variable's other values.
    rebuilt = np.where(np.abs(rebuilt) < 1e-9 * np.abs(data.points).max(axis=0), 0, rebuilt)
    return h.table(".numbers")[
        h.tr[h.td, h.th(scope="col")["The row"], h.th(scope="col")[source]],
        (
            h.tr[h.th(scope="row")[name[:28]], h.td[number(value)], h.td[number(guess)]]
            for name, value, guess in zip(data.names, row, rebuilt, strict=True)
        ),
        h.tr[h.td, (h.td[colour] for colour in colours)] if colours else None,
    ]
