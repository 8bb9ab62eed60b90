"""Small helpers for drawing in SVG."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import htpy as h
import numpy as np
from markupsafe import Markup
from numpy.typing import NDArray

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from pcasom.engine import Points

from .marks import STARS, Style, Track

DESK_BOX = f"0 0 {DESK_WIDTH} {DESK_HEIGHT}"
NOT_IN_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def shape(element: h.Element, **attributes: Any) -> h.Element:
    """htpy takes no floats."""
    return element({
        name.rstrip("_").replace("_", "-"): f"{value:.2f}" if isinstance(value, float) else value
        for name, value in attributes.items()
    })  # fmt: skip


def half_width(note: str) -> float:
    """About how far a note on the desk reaches from its middle."""
    return 3.4 * len(note)


def label(text: str, x: float, y: float, anchor: str = "start", **attributes: Any) -> h.Node:
    shown = NOT_IN_XML.sub(" ", text)
    return shape(h.text, x=float(x), y=float(y), text_anchor=anchor, **attributes)[shown]


def file_root(height: int) -> h.Element:
    """The outer element of a picture file as wide as the desk."""
    return h.svg(
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {DESK_WIDTH} {height}",
        width=DESK_WIDTH,
        height=height,
        font_family="Helvetica, Arial, sans-serif",
    )


def flipped(places: Points) -> Points:
    """On the desk y points up, and in SVG down."""
    return places * (1, -1) + (0, DESK_HEIGHT)


def polyline(places: Points) -> str:
    """Path data. A row that is not finite breaks the line."""
    parts, verb = [], "M"
    for x, y in places.tolist():
        drawn = math.isfinite(x + y)
        if drawn:
            parts.append(f"{verb}{x:.1f} {y:.1f}")
        verb = "L" if drawn else "M"
    return "".join(parts)


def dots(places: Points, colour: str, diameter: float, opacity: float = 1.0) -> h.Node:
    """Round caps on lines of no length: one small element for any number of points."""
    data = "".join(f"M{x:.1f} {y:.1f}h0" for x, y in places.tolist())
    return shape(
        h.path,
        d=data,
        stroke=colour,
        stroke_width=float(diameter),
        stroke_linecap="round",
        opacity=opacity,
    )


def cloud(
    places: Points,
    colours: NDArray[np.integer],
    palette: Sequence[str],
    diameter: float,
    opacity: float = 1.0,
) -> h.Node:
    return [
        dots(places[colours == index], palette[index], diameter, opacity)
        for index in np.unique(colours).tolist()
    ]


def stroke(places: Points, style: Style) -> h.Node:
    return shape(
        h.path,
        d=polyline(places),
        fill="none",
        stroke=style.colour,
        stroke_width=float(style.width),
        stroke_dasharray=" ".join(map(str, style.dash)) or None,
        stroke_linejoin="round",
        stroke_linecap="round",
        opacity=float(style.alpha),
    )


def markers(places: Points, style: Style) -> h.Node:
    if style.marker == "dot":
        return dots(places, style.fill, style.size)
    radius = style.size / 2
    paint = shape(
        h.g, fill=style.fill, stroke=style.colour, stroke_width=1.2, opacity=float(style.alpha)
    )
    if style.marker in STARS:
        outline = STARS[style.marker] * radius
        return paint[(h.path(d=polyline(place + outline) + "z") for place in places)]
    return paint[(shape(h.circle, cx=x, cy=y, r=radius) for x, y in places.tolist())]


def drawn(track: Track, record: int = 0) -> h.Node:
    places, style = flipped(track.at(record)), track.style
    return [
        stroke(places, style) if style.width else None,
        markers(places, style) if style.marker else None,
    ]


def sample(style: Style, x: float, y: float) -> h.Node:
    """A short stretch of a line, with its marker."""
    line = stroke(np.array([[x - 12, y], [x + 12, y]]), replace(style, width=min(style.width, 3)))
    return [
        line if style.width else None,
        markers(np.array([[x, y]]), style) if style.marker else None,
    ]


@cache
def swatch(style: Style) -> Markup:
    """A sample for a legend."""
    return Markup(h.svg(".swatch", viewBox="0 0 26 14", aria_hidden="true")[sample(style, 13, 7)])
