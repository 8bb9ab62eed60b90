"""Choosing a method, its options and its start."""

from dataclasses import asdict, replace

from pcasom.engine import Method, Points, pca_start, random_start

from ...families import desk_options, rule_name
from ...shapes import shape_of
from ...shapes.starts import Recipe
from .. import checks
from ..scene import NO_START, Model
from ..settings import PLACINGS
from ..state import State
from .registry import action


def _start_again(state: State, start: Points, recipe: Recipe | None = None) -> None:
    state.commit_model(Model(state.model.method, start, state.new_seed(), recipe=recipe))


def _own_start(state: State) -> Points:
    """The init buttons edit the start that the toolbar counts, not where learning took it."""
    return state.model.start.reshape(-1, state.variables)


def place(state: State, spot: Points) -> None:
    """A click adds to what is on view."""
    model, shown = state.model, state.start_on_view(state.focus)
    clicks = 0 if model.legs else model.clicks
    start = state.shape.starts.placed(shown, state.lens.to_units(spot), clicks, state.context())
    state.commit_model(replace(model.restarted(start), clicks=clicks + 1))


@action
def random_init(state: State) -> None:
    seed = state.new_seed()
    start = state.shape.starts.random(_own_start(state), seed, state.context())
    _start_again(state, start, Recipe("random", seed))
    state.placing = "random"


@action
def pca_init(state: State) -> None:
    start = state.shape.starts.principal(_own_start(state), state.context())
    _start_again(state, start, Recipe("pca"))
    state.placing = "pca"


@action
def remove_init(state: State) -> None:
    if len(state.model.start):
        _start_again(state, NO_START)


def _node_count(state: State, value: object, least: int) -> int:
    starts = state.shape.starts
    if not starts.counted:
        raise ValueError(f"{state.model.method.title} has no number of nodes to set.")
    return checks.whole(value, state.offer.count_label, least, starts.most)


def with_nodes(state: State, value: object, seed: int) -> Model:
    count, on_axis = _node_count(state, value, 1), state.placing == "pca"
    start = pca_start(state.cloud, count) if on_axis else random_start(state.cloud, count, seed)
    return Model(state.model.method, start, seed)


@action
def set_nodes(state: State, value: object = None) -> None:
    """Place that many nodes afresh, or as many as the start has."""
    count = _node_count(state, len(state.model.start) if value is None else value, 0)
    if count == 0:
        remove_init(state)
    else:
        _start_again(state, with_nodes(state, count, state.new_seed()).start)


@action
def set_placing(state: State, value: object) -> None:
    state.placing = checks.choice(value, "The placing", PLACINGS)
    set_nodes(state)


def _change_options(state: State, method: Method) -> None:
    model, shape = state.model, state.shape
    if method == model.method:
        return
    changed = replace(model, method=method)
    if any(getattr(method, name) != getattr(model.method, name) for name in shape.sizing(method)):
        changed = changed.restarted(NO_START)
    state.commit_model(changed.restarted() if shape.options_restart else changed)


def with_option(state: State, name: object, value: object) -> Method:
    method = state.model.method
    options = {**asdict(method), checks.text(name, "An option's name"): value}
    return state.family.method(rule_name(method), options, state.variables)


@action
def set_option(state: State, name: object, value: object) -> None:
    _change_options(state, with_option(state, name, value))


@action
def reset_options(state: State) -> None:
    _change_options(state, state.family.method(rule_name(state.model.method), {}, state.variables))


@action
def set_rule(state: State, value: object) -> None:
    """The start stays where it suits the new method, and so do the options that were changed."""
    model, family = state.model, state.family
    chosen = family.menu[checks.choice(value, "The rule", family.menu)].method
    old, new = model.method.options(), desk_options(chosen, state.variables)
    kept = {
        name: setting
        for name, setting in asdict(model.method).items()
        if name in new and new[name].label == old[name].label
        if setting != old[name].default and new[name].low <= setting <= new[name].high
    }
    suits = type(shape_of(chosen).starts) is type(state.shape.starts)
    method = family.method(value, kept, state.variables)
    state.commit_model(Model(method, model.start if suits else NO_START, model.seed))
