"""The tracks of a model: a chain, an axis, or a network's weights."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcasom.engine import AxesStep, ChainStep, NeuralStep, Points, Step

from ..display.frame import Frame
from ..display.marks import INK, Style, Track, arrows, circle, endless
from ..state import State
from ..state.families import FAMILIES, Family
from ..state.starts import UNIT_RADIUS, Setting

UNIT_COLOURS = (FAMILIES["neural"].colour, "#c2570a")
LONGEST_ARROW = 12.0  # unit radii, which is past every corner of the desk


def line_style(family: Family) -> Style:
    return Style(family.colour, width=2.2, dash=family.dash)


def node_style(family: Family, count: int = 1) -> Style:
    size = float(np.interp(count, [1, 20, 80, 200], [17, 15, 11, 8]))
    size *= {"star4": 1.4, "circle": 0.5}.get(family.marker, 1)
    fill = "#ffffff" if family.hollow else family.colour
    return Style(family.colour, marker=family.marker, size=size, fill=fill)


def chain_style(family: Family, count: int) -> Style:
    return replace(node_style(family, count), width=2.2, dash=family.dash)


def model_tracks(state: State, key: str, steps: Sequence[Step]) -> list[Track]:
    family, frame, model = FAMILIES[key], state.scene.frame, state.scene.models[key]
    chains = [step.nodes for step in steps if isinstance(step, ChainStep)]
    if chains:
        lengths = [len(nodes) for nodes in chains]
        style = chain_style(family, len(chains[-1]))
        return [Track.ragged(style, frame.to_desk(np.concatenate(chains)), lengths)]

    axes = [step for step in steps if isinstance(step, AxesStep)]
    networks = [step for step in steps if isinstance(step, NeuralStep)]
    tracks = _axis_tracks(family, frame, axes) if axes else []
    if networks:
        return tracks + _weight_tracks(state, frame, networks)
    if len(model.start) and not (model.legs and steps):
        setting = Setting(model.method, frame, 0, state.working.cloud)
        tracks += _start_tracks(family, model.start, setting)
    return tracks


def _start_tracks(family: Family, start: Points, setting: Setting) -> list[Track]:
    handles = family.starts.handles(start, setting)
    if family.starts.aimed:
        centre = setting.frame.to_desk(setting.centre)
        return [Track.still(Style(family.colour, 3), arrows(centre, handles, 11).reshape(-1, 2))]
    style = chain_style(family, len(start))
    if not family.starts.counted:
        style = replace(style, width=1.2, dash=(3, 4), fill="#ffffff")
    return [Track.still(style, handles)]


def _axis_tracks(family: Family, frame: Frame, steps: Sequence[AxesStep]) -> list[Track]:
    centre = frame.to_desk(steps[0].centre)
    directions = np.array([step.directions[0] for step in steps])
    line = line_style(family)
    if family.starts.aimed:
        line = replace(line, width=1.6, alpha=0.8)
    return [
        Track.stacked(line, endless(centre, directions)),
        Track.still(node_style(family), centre[None]),
    ]


def _weight_tracks(state: State, frame: Frame, steps: Sequence[NeuralStep]) -> list[Track]:
    centre = frame.to_desk(steps[0].centre)
    tracks = [Track.still(Style(UNIT_COLOURS[0], 1, alpha=0.4), circle(centre, UNIT_RADIUS))]
    for unit in range(min(len(step.weights) for step in steps)):
        weights = np.array([step.weights[unit] for step in steps])
        excess = np.maximum(np.hypot(*weights.T) / LONGEST_ARROW, 1)
        tips = centre + UNIT_RADIUS * weights / excess[:, None]
        colour = UNIT_COLOURS[unit]
        tracks.append(Track.trail(Style(colour, 2, alpha=0.4), tips))
        tracks.append(Track.stacked(Style(colour, 3.2), arrows(centre, tips, 12)))
    shown = [step.sample for step in steps if step.sample is not None]
    if shown:
        samples = frame.to_desk(state.working.points[shown])
        style = Style(INK, marker="circle", size=13, fill="#ffd43b")
        tracks.append(Track.ragged(style, samples, [step.sample is not None for step in steps]))
    return tracks
