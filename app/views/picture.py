"""The desk as one SVG file, for slides."""

from collections.abc import Iterator

import htpy as h

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH

from ..display.figures import percent
from ..display.frame import PIXELS
from ..display.marks import CLASS_PALETTE, INK, Style, point_radius
from ..display.svg import DESK_BOX, dots, drawn, flipped, label, sample, shape
from ..state import State, checks
from ..state.actions import action
from ..state.state import Download
from .desk import axes, note_labels, tableau_rows
from .model_marks import model_tracks
from .overlay_marks import X_ON_Y, Y_ON_X, colour_key, step_tracks, still_tracks

ROW_HEIGHT, TABLEAU_WIDTH = 16, 156


def _tableau(state: State) -> h.Node:
    rows = [row for row in tableau_rows(state) if row.fvu is not None]
    if not (rows and state.show_error):
        return None
    height, right = ROW_HEIGHT * (len(rows) + 1) + 6, DESK_WIDTH - 6
    left = right - TABLEAU_WIDTH
    top = DESK_HEIGHT - height - (6 if state.scene.frame == PIXELS else 20)
    box = {"x": left, "y": top, "width": TABLEAU_WIDTH, "height": height, "rx": 5}
    return h.g(font_size="11", fill=INK)[
        shape(h.rect, **box, fill="#fff", fill_opacity=0.9, stroke="#dde1e8"),
        label("FVU", right - 7, top + 14, "end", font_weight=600),
        (
            [
                sample(row.style, left + 18, y - 4),
                label(f"{row.name} {row.stage}".strip(), left + 36, y),
                label(percent(row.fvu), right - 7, y, "end"),
            ]
            for number, row in enumerate(rows, 1)
            for y in [top + 14 + ROW_HEIGHT * number]
        ),
    ]


def _key(state: State) -> Iterator[h.Node]:
    """What the page explains beside the desk, a picture must explain within it."""
    entries = [(name, Style(c, marker="dot", size=8, fill=c)) for name, c in colour_key(state)]
    if state.regression:
        entries += [("y on x", Y_ON_X), ("x on y", X_ON_Y)]
    if entries:
        width = 42 + 6 * max(len(name) for name, _ in entries)
        box = {"x": DESK_WIDTH - width, "width": width, "height": ROW_HEIGHT * len(entries) + 6}
        yield shape(h.rect, **box, fill="#fff", fill_opacity=0.9)
    for row, (name, style) in enumerate(entries, 1):
        y = ROW_HEIGHT * row
        yield sample(style, DESK_WIDTH - 20, y - 4)
        yield label(name, DESK_WIDTH - 36, y, "end", font_size=11, fill=INK)


def picture(state: State) -> str:
    scene = state.scene
    points = flipped(scene.frame.to_desk(state.working.points))
    diameter = 2 * point_radius(len(points))
    models = []
    for key in sorted(state.runs, key=lambda key: key == state.focus):
        steps, shown = state.runs[key].steps, state.step_on_view(key)
        models += [drawn(track, shown) for track in model_tracks(state, key, steps)]
    root = h.svg(
        xmlns="http://www.w3.org/2000/svg",
        viewBox=DESK_BOX,
        width=DESK_WIDTH,
        height=DESK_HEIGHT,
        font_family="Helvetica, Arial, sans-serif",
    )
    return str(
        root[
            h.rect(width=DESK_WIDTH, height=DESK_HEIGHT, fill="#fff"),
            axes(scene),
            (
                dots(points[scene.data.colours == index], colour, diameter, 0.8)
                for index, colour in enumerate(CLASS_PALETTE)
                if index in scene.data.colours
            ),
            map(drawn, (*step_tracks(state), *still_tracks(state))),
            models,
            note_labels(state),
            _key(state),
            _tableau(state),
        ]
    )


@action
def save_picture(state: State, kind: object) -> None:
    suffix = checks.choice(kind, "A picture's kind", ("svg", "png"))
    state.download = Download(f"desk.{suffix}", "image/svg+xml", picture(state), suffix == "png")
