"""PCA in three moves: centre the cloud, turn it onto its axes, and drop the second.

Python says where the picture stands after each move, and the style sheet glides it there.
"""

import htpy as h
import numpy as np

from pcasom.engine import Cloud

from ..display.controls import button, card, does, pressed
from ..display.figures import percent
from ..display.frame import MIDDLE
from ..display.marks import INK, point_colours, point_radius
from ..display.svg import DESK_BOX, cloud, label
from ..families import FAMILIES
from ..shapes.reading import sample
from ..state import State
from ..state.readings import exact_fvu

MOVES = ("Start", "Centre", "Turn", "Drop")
#: Leaves room to see the origin of a drawing, which is the desk's corner.
LARGEST_ZOOM = 0.8
FAR = 900.0
#: A scale of exactly 0 would hide the points.
FLAT = 0.0001


def _angle(points: Cloud) -> float:
    """Of the first axis, by the shorter way round."""
    x, y = points.axes.directions[0]
    return float((np.degrees(np.arctan2(y, x)) + 90) % 180 - 90)


def _captions(points: Cloud) -> tuple[str, ...]:
    return (
        "The cloud lies somewhere in the plane, at some slant.",
        "Subtract the mean from every point. The cloud now sits on the origin.",
        f"Turn it by {abs(_angle(points)):.0f}°, so that it spreads most along the first axis. "
        "The new coordinates are the scores, and nothing is lost yet.",
        f"Drop the second score. One number a point keeps {percent(1 - exact_fvu(points))} "
        "of the variance.",
    )


def moves_card(state: State, points: Cloud) -> h.Node:
    buttons = (
        button(name, does("choose", name="move", value=n), aria_pressed=pressed(n == state.move))
        for n, name in enumerate(MOVES)
    )
    return card(
        "PCA in three moves",
        h.div(".segments", role="group", aria_label="Move")[buttons],
        h.p("#move.caption")[_captions(points)[state.move]],
    )


def moving_cloud(state: State, points: Cloud) -> h.Node:
    rows, lens, move = sample(points), state.lens, state.move
    offsets = points.centred[rows] * lens.frame.scale
    reach = np.maximum(np.abs(offsets @ points.axes.directions.T).max(axis=0), 1)
    zoom = min(LARGEST_ZOOM, float((0.95 * MIDDLE / reach).min()))
    centre, origin = (
        np.clip((lens.to_desk(place) - MIDDLE) * zoom * (1, -1), -FAR, FAR) * (move < 1)
        for place in (points.centre, np.zeros(2))
    )
    colours, palette = point_colours(state.scene.data)
    dots = cloud(offsets * zoom * (1, -1), colours[rows], palette, 2 * point_radius(len(rows)), 0.8)
    names = ("x", "y") if move < 2 else ("first score", "second score" * (move < 3))
    axis = f"rotate({-_angle(points):.2f})"
    posed = (
        f"translate({centre[0]:.1f}px,{centre[1]:.1f}px) scaleY({FLAT if move > 2 else 1}) "
        f"rotate({_angle(points) * (move > 1):.2f}deg)"
    )
    return h.svg("#moves", viewBox=DESK_BOX, role="img", aria_label=_captions(points)[move])[
        h.g(transform=f"translate({MIDDLE[0]} {MIDDLE[1]})")[
            h.g(".moving", style=f"transform:translate({origin[0]:.1f}px,{origin[1]:.1f}px)")[
                h.path(d="M-2000 0H2000M0-2000V2000", stroke="#8f98a6"),
                h.g(fill=INK, font_size=13, font_weight=600)[
                    label(names[0], MIDDLE[0] - 6, 17, "end"), label(names[1], 7, 16 - MIDDLE[1])
                ],
            ],
            h.g(".moving.points", style=f"transform:{posed}")[
                h.path(d="M-800 0H800", transform=axis, stroke=FAMILIES["pca"].look.colour), dots
            ],
        ]
    ]
