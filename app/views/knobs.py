"""The sliders beside the desk, which show their effect while they move."""

from collections.abc import Iterator

import htpy as h

from pcasom.engine import Option

from ..display.controls import Binding, does, icon_button, number, option_field, select
from ..families import FAMILIES, open_options
from ..state import State
from ..state.settings import PLACINGS
from .region import view

#: How far the sliders reach. Their fields take more.
MOST_NODES, LEAST_REACH, FLOAT_STOPS = 60, 12, 40


def _knob(label: str, value: float, slider: Binding, field: h.Node, *extras: h.Node) -> h.Node:
    moving = h.input(slider, type="range", value=f"{value:g}", aria_label=label, data_eager=True)
    return h.div(".knob")[field, moving, h.div(".group")[extras] if extras else None]


def _range(option: Option, value: float, variables: int) -> Binding:
    if option.kind is int:
        reach = max(LEAST_REACH, 3 * option.default, value, variables * (option.high == variables))
        return {"min": f"{option.low:g}", "max": f"{min(option.high, reach):g}"}
    high = min(option.high, max(4 * option.default, value, 10 * option.low))
    step = high / FLOAT_STOPS
    return {"min": f"{max(step, option.low):g}", "max": f"{high:g}", "step": f"{step:g}"}


def _knobs(state: State) -> Iterator[h.Node]:
    model, shape = state.model, state.shape
    if shape.starts.counted:
        label, count = state.offer.count_label, len(model.start)
        yield _knob(
            label,
            count,
            does("tune_nodes") | {"min": 1, "max": max(MOST_NODES, count)},
            number(label, count, does("set_nodes"), min=0, max=shape.starts.most),
            select("Place the nodes", PLACINGS, state.placing, does("set_placing"), quiet=True),
            icon_button("again", "Place the nodes again", does("set_nodes")),
        )
    options = open_options(model.method, state.variables)
    for name, label in shape.knobs.items():
        if option := options.get(name):
            value = getattr(model.method, name)
            field = option_field(name, option, value, label)
            slider = does("tune", name=name) | _range(option, value, state.variables)
            yield field if option.kind is bool else _knob(label, value, slider, field)


@view
def knobs(state: State) -> h.Node:
    found = list(_knobs(state)) if state.tab in FAMILIES else []
    return h.div(".card", role="group", aria_label="Settings")[found] if found else None
