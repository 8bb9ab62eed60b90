"""The controls of the open tab."""

import htpy as h

from ..display.controls import (
    button,
    does,
    pressed,
    select,
    setting,
)
from ..display.marks import PALETTE
from ..families import FAMILIES, open_options, rule_name
from ..state import State
from ..state.settings import BRUSHES
from .region import view

GAP = h.span(".gap")


def _is_learning(state: State) -> bool:
    return any(run.is_learning for run in state.runs.values())


@view
def toolbar(state: State) -> h.Node:
    if state.tab in FAMILIES:
        return _method_controls(state)
    if state.embedding.locked:
        return h.p(".muted")["The data on this page is locked."]
    if not state.lens.planar:
        return _table_controls(state)
    return _brush_controls(state) if state.tab == "data" else _standard_controls(state)


def _brush_controls(state: State) -> h.Node:
    brushes = (
        button(
            label,
            does("choose", name="brush", value=key),
            aria_pressed=pressed(key == state.brush),
            data_tool=key,
        )
        for key, label in BRUSHES.items()
    )
    colours = (
        button(
            None,
            does("choose", name="colour", value=index),
            aria_label=name,
            title=name,
            aria_pressed=pressed(index == state.colour),
            style=f"--ink-colour:{colour}",
        )
        for index, (name, colour) in enumerate(PALETTE.items())
    )
    return [
        h.div(".segments", role="group", aria_label="Brush")[brushes],
        setting(state, "count"),
        setting(state, "caliber", "brush size", type="range", data_caliber=True),
        h.div(".palette", role="group", aria_label="Colour")[colours],
        GAP,
        button("Random", does("add_random")),
        button("Clear all", does("clear_all")),
    ]


def _table_controls(state: State) -> h.Node:
    """Of the brushes, only Erase has a meaning among many variables."""
    erasing = state.brush == "erase"
    brush = does("choose", name="brush", value="scatter" if erasing else "erase")
    eraser = [
        button(
            "Erase",
            brush,
            "chip",
            aria_pressed=pressed(erasing),
            data_tool=("erase", "look")[erasing],
        ),
        setting(state, "caliber", "brush size", type="range", data_caliber=True)
        if erasing
        else None,
        h.p(".muted")[f"The other brushes cannot give a point its {state.variables:,} variables."],
    ]
    return [
        eraser if state.tab == "data" else None,
        GAP,
        button("Clear all", does("clear_all")),
        button("Save data", does("save_points")),
    ]


def _standard_controls(state: State) -> h.Node:
    return [
        setting(state, "scatter_count"),
        setting(state, "scatter_radius"),
        button("Scatter", does("scatter_all"), title="Add points round every point on the desk"),
        GAP,
        button("Clear all", does("clear_all")),
        button("Save data", does("save_points")),
    ]


def _method_controls(state: State) -> h.Node:
    family, method = state.family, state.model.method
    rules = {name: offer.method.title for name, offer in family.menu.items()}
    inits = h.div(".inits", role="group", aria_label="Start")[
        h.span["Where to start:"],
        button("Random init", does("random_init"), title="Start at random"),
        button("PCA init", does("pca_init"), title="Start on the exact principal axis"),
        button("Remove initialization", does("remove_init"), title="Remove the start"),
    ]
    has_options = open_options(method, state.variables)
    return [
        select("Rule", rules, rule_name(method), does("set_rule"), quiet=True)
        if len(rules) > 1
        else None,
        button("Options", does("open_dialog", name="options")) if has_options else None,
        inits if state.shape.starts.editable else None,
        GAP,
        button("Stop", does("stop"), "primary")
        if _is_learning(state)
        else [
            button("Learn", does("learn"), "primary", id="learn"),
            button("Stop", {"data-go": "pause"}, "primary", id="halt"),
        ],
    ]
