"""Oja's rule: Δw = β (a x − a² w)."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points
from ..network.goals import FirstAxis
from ..network.layer import Network
from ..network.rule import components_option
from ..network.symbols import Symbols
from .neural import NeuralMethod


def oja_change(w: Points, a: Points, x: Points) -> Points:
    change: Points = a @ x.T - np.vecdot(a, a)[:, None] * w
    return change


def oja_brake(s: Symbols) -> str:
    return f"{s.a}^2 {s.w}"


@dataclass(frozen=True)
class Oja(NeuralMethod, quadratic=True):
    """Turns to the first axis, at length 1."""

    components: int = components_option(1)

    goal = FirstAxis
    idea = (
        "each point will pull the weights towards itself, while a brake keeps their length near 1"
    )

    def change(self, network: Network, x: Points) -> Network:
        return Network(oja_change(network.weights, self.outputs(network, x), x))

    def brake(self, s: Symbols) -> str:
        return oja_brake(s)
