"""The desk as one SVG file, for slides."""

from collections.abc import Iterator

import htpy as h

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH

from ..display.figures import percent
from ..display.marks import INK, Style, point_colours, point_radius
from ..display.svg import DESK_BOX, cloud, drawn, file_root, flipped, label, sample
from ..state import State
from .desk import note_labels
from .film import model_tracks
from .grid import axes
from .overlay_marks import X_ON_Y, Y_ON_X, colour_key, step_tracks, still_tracks
from .tableau import tableau_rows

ROW_HEIGHT, LETTER_WIDTH, SAMPLE_WIDTH, LONGEST_ENTRY = 18, 6.2, 44, 60


def _entries(state: State) -> Iterator[tuple[str, Style]]:
    """What the page explains beside the desk, a picture must explain within it."""
    for row in tableau_rows(state) if state.show_error else ():
        if row.fvu is not None:
            yield f"{f'{row.name} {row.stage}'.strip()}: FVU {percent(row.fvu)}", row.style
    for name, colour in colour_key(state):
        yield name[:LONGEST_ENTRY], Style(colour, marker="dot", size=8, fill=colour)
    if state.shows("regression"):
        yield from (("y on x", Y_ON_X), ("x on y", X_ON_Y))


def _key(state: State) -> tuple[list[h.Node], int]:
    """It goes under the desk, where it hides no point. Returns the picture's height too."""
    marks: list[h.Node] = []
    x, y = float(DESK_WIDTH), DESK_HEIGHT - 2
    for text, style in _entries(state):
        width = SAMPLE_WIDTH + LETTER_WIDTH * len(text)
        if x + width > DESK_WIDTH:
            x, y = 4.0, y + ROW_HEIGHT
        marks += [sample(style, x + 14, y - 4), label(text, x + 31, y)]
        x += width
    return marks, y + 8 if marks else DESK_HEIGHT


def picture(state: State) -> str:
    points, models = flipped(state.spots), []
    for key in sorted(state.runs, key=lambda key: key == state.focus):
        steps, shown = state.runs[key].steps, state.step_on_view(key)
        models += [drawn(track, shown) for track in model_tracks(state, key, steps)]
    key_marks, height = _key(state)
    root = file_root(height)
    # An inner picture clips the lines that leave the desk.
    desk = h.svg(viewBox=DESK_BOX, width=DESK_WIDTH, height=DESK_HEIGHT)[
        axes(state),
        cloud(points, *point_colours(state.scene.data), 2 * point_radius(len(points)), 0.8),
        map(drawn, (*step_tracks(state), *still_tracks(state))),
        models,
        note_labels(state),
    ]
    paper = h.rect(width=DESK_WIDTH, height=height, fill="#fff")
    return str(root[paper, desk, h.g(font_size="11", fill=INK)[key_marks]])
