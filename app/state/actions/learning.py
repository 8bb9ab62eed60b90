"""Learn and Stop, pins, and the comparison of starts."""

from dataclasses import replace

import numpy as np

from pcasom.engine import Cloud, Method

from ...shapes.starts import Recipe
from .. import checks
from ..run import FULL
from ..scene import MAX_PINS, Model, Pin
from ..state import State
from ..study import Plan, Study
from . import starting
from .registry import action


@action
def restart(state: State) -> None:
    """Drop the history and keep its start."""
    if state.model.legs:
        state.commit_model(state.model.restarted())


@action
def learn(state: State) -> None:
    state.await_replay(state.focus)
    model, run = state.model, state.run
    if not run.done:
        return
    shown, last = state.step_on_view(state.focus), max(len(run.steps) - 1, 0)
    if shown < last and run.legs[-1].method == model.method:  # the steps to come are known
        state.play(shown)
        return
    if run.full:
        raise ValueError(FULL)
    cloud, seed = state.cloud, state.new_seed()
    cloud.require_spread()
    chosen = len(model.start) == 0
    if chosen:
        model = usually_started(model.method, cloud, seed)
    # Refuses an unusable start before anything changes.
    begin = run.steps[-1] if run.legs and run.steps else model.start
    state.working.steps(model.method, begin, model.seed)
    begin_learning(state, model.with_leg(), shown)
    if chosen:
        state.say(f"No start was set, so Learn chose {state.offer.default_start}.")


def usually_started(method: Method, cloud: Cloud, seed: int) -> Model:
    return Model(method, method.default_start(cloud, seed), seed, recipe=Recipe("pca", seed))


def begin_learning(state: State, model: Model, first: int = 0) -> None:
    """The history plays from record `first` once it is complete."""
    state.commit_model(model)
    state.run.is_replay = False
    state.play(first)


@action
def tune(state: State, name: object, value: object) -> None:
    """Change an option and show at once where learning from the start then ends.

    The moves of one slider make one step of undo.
    """
    model, cloud = state.model, state.cloud
    cloud.require_spread()
    method = starting.with_option(state, name, value)
    model = replace(model.restarted(), method=method)
    if len(model.start) == 0 or name in state.shape.sizing(method):
        model = usually_started(method, cloud, model.seed)
    state.working.steps(method, model.start, model.seed)  # refuses an unusable start
    scene = state.scene.with_model(state.focus, model.with_leg())
    state.commit(scene, gesture=("tune", state.focus, name))
    state.run.is_replay = False


@action
def tune_nodes(state: State, value: object) -> None:
    """Place that many nodes and, if the method had learned, show where they end."""
    had_learnt, scene = bool(state.model.legs), state.scene
    model = starting.with_nodes(state, value, state.model.seed)
    changed = scene.with_model(state.focus, model.with_leg() if had_learnt else model)
    state.commit(changed, gesture=("tune", state.focus, "nodes"))
    state.run.is_replay = False


@action
def stop(state: State) -> None:
    """End what the visitor set learning, and keep its history so far."""
    scene = state.scene
    for key, run in state.runs.items():
        if run.is_learning:
            scene = scene.with_model(key, replace(scene.models[key], legs=run.halt(), end=None))
            state.play_from.pop(key, None)
    state.show(scene)
    state.report(state.run)


@action
def pin(state: State) -> None:
    """Keep the step on view."""
    state.await_replay(state.focus)
    run, pins, index = state.run, state.scene.pins, state.step_on_view(state.focus)
    if not run.has_result:
        raise ValueError("Press Learn first. A finished run can then be pinned.")
    if len(pins) == MAX_PINS:
        raise ValueError(f"The desk holds {MAX_PINS} pinned runs. Remove one first.")
    method = run.method_at(index)
    places = state.shape.pin_places(run.steps[index], state.context())
    for pin in pins:
        if type(pin.method) is type(method) and np.array_equal(pin.places, places):
            raise ValueError(f"This result is pinned already, as {pin.label}.")
    taken = {pin.label.rpartition(" ")[2] for pin in pins}
    letter = next(letter for letter in "ABCDE" if letter not in taken)
    early = index if index < len(run.steps) - 1 else None
    pinned = Pin(state.focus, f"{method.title} {letter}", places, method, early)
    state.commit(replace(state.scene, pins=(*pins, pinned)))


@action
def unpin(state: State, index: object) -> None:
    pins = list(state.scene.pins)
    if pins:
        del pins[checks.whole(index, "The pin", 0, len(pins) - 1)]
        state.commit(replace(state.scene, pins=tuple(pins)))


@action
def compare_starts(state: State) -> None:
    if not state.shape.compares_starts:
        raise ValueError("Starts are compared for SOM and GSOM. Open one of those tabs.")
    cloud, seed = state.cloud, state.new_seed()
    nodes = len(state.model.start) or min(len(state.model.method.default_start(cloud)), len(cloud))
    state.study = Study(Plan(state.focus, nodes, state.tries, seed), state.scene, state.working)


@action
def stop_study(state: State) -> None:
    if state.study:
        state.study.halt()
        state.report(state.study)


@action
def close_study(state: State) -> None:
    state.study = None


@action
def replay_trial(state: State, value: object) -> None:
    """Run 0 is the PCA start."""
    study = state.study
    if study is None or not study.trials:
        raise ValueError("Press Compare starts first.")
    number = checks.whole(value, "The run", 0, len(study.trials) - 1)
    trial = study.trials[number]
    state.param.update(tab=study.key, focus=study.key)
    recipe = Recipe("random" if number else "pca", trial.seed)
    begin_learning(state, Model(study.method, trial.start, trial.seed, recipe=recipe).with_leg())
    state.say(f"Replaying random start {number}." if number else "Replaying the PCA start.")
