"""Commands that choose, start and run a method."""

from collections.abc import Callable

import numpy as np

from pcasom.engine import MAX_NODES, MAX_SEED, Points, pca_start, random_start

from ...families import FAMILIES, desk_options
from ...state import State, checks
from ...state.actions import learning, looking, starting
from ...state.batching import same_for_everyone
from ...state.scene import Model
from .. import words
from .angles import across_centroid, degrees, directions
from .registry import command

RULE_TABS = {rule: key for key, family in FAMILIES.items() for rule in family.menu}


@command("method NAME")
def _method(state: State, name: str) -> None:
    rule = words.known(name, "a method", RULE_TABS)
    looking.choose(state, "tab", RULE_TABS[rule])
    if len(state.family.menu) > 1:
        starting.set_rule(state, value=rule)


@command("option NAME VALUE")
def _option(state: State, name: str, value: str) -> None:
    options = desk_options(type(state.model.method), state.variables)
    if not options:
        raise ValueError(f"{state.family.label} has no options. Choose the method first.")
    name = words.known(name, f"an option of {state.family.label}", options)
    readers: dict[type, Callable[[str], object]] = {bool: words.switch, int: words.whole}
    starting.set_option(
        state, name=name, value=readers.get(options[name].kind, words.number)(value)
    )


@command("nodes COUNT [random [SEED]]")
def _nodes(state: State, count: str, placing: str = "pca", seed: str = "0") -> None:
    if not state.shape.starts.counted:
        raise ValueError("This method has no number of nodes. Choose another first.")
    nodes = checks.whole(words.whole(count), "Nodes", 1, MAX_NODES)
    chosen = checks.whole(words.whole(seed), "A seed", 0, MAX_SEED)
    cloud = state.cloud
    state.placing = words.known(placing, "a way to place nodes", ("pca", "random"))
    on_axis = state.placing == "pca"
    _start(
        state, pca_start(cloud, nodes) if on_axis else random_start(cloud, nodes, chosen), chosen
    )


@command("aim ANGLE [ANGLE]")
def _aim(state: State, angle: str, second: str | None = None) -> None:
    starts = state.shape.starts
    if starts.counted or (second and not starts.aimed):
        raise ValueError("PCA is aimed by one angle, and a network by one for each unit.")
    angles = np.array([degrees(state, word) for word in (angle, second) if word])
    _start(state, directions(angles) if starts.aimed else across_centroid(state, angles[0]))


@command("learn [again]")
def _learn(state: State, again: str = "") -> None:
    """From the start whatever has been learnt before or, with `again`, on from the last step."""
    if again and words.known(again, "a way to learn", ["again"]) and state.model.legs:
        # The action would wait for the run before, which may not have been computed yet.
        learning.begin_learning(state, state.model.with_leg())
        return
    learning.restart(state)
    if len(state.model.start) == 0:
        state.commit_model(learning.usually_started(state.model.method, state.cloud, 0))
    learning.learn(state)


@command("tries COUNT")
def _tries(state: State, count: str) -> None:
    looking.choose(state, name="tries", value=words.whole(count))


@command("compare COUNT")
def _compare(state: State, count: str) -> None:
    _tries(state, count)
    with same_for_everyone(state):
        learning.compare_starts(state)


def _start(state: State, start: Points, seed: int = 0) -> None:
    state.commit_model(Model(state.model.method, start, seed))
