"""Deflation: Oja's rule for w₁, then x ← x − (ŵ₁·x) ŵ₁ and Oja's rule for w₂, and so on."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Points
from ..network.layer import Network
from ..network.symbols import Symbols
from .neural import NeuralMethod
from .oja import oja_brake, oja_change


@dataclass(frozen=True)
class Deflation(NeuralMethod, quadratic=True):
    """Finds the axes one after another."""

    in_turn = True
    idea = "the units will learn in turn by Oja's rule, each from what those before it leave of x"

    def change(self, network: Network, x: Points) -> Network:
        weights = network.weights
        change = np.empty_like(weights)
        for i in range(len(weights)):
            w = weights[i : i + 1]
            a = w @ x
            change[i] = oja_change(w, a, x)
            if i + 1 < len(weights):
                x = x - w.T @ (a / np.vdot(w, w))
        return Network(change)

    def brake(self, s: Symbols) -> str:
        return oja_brake(s)

    def equations(self, s: Symbols) -> list[str]:
        if s.unit == 0:
            return super().equations(s)
        j, each = ("1", "") if s.unit == 1 else ("j", rf", \quad j = 1 \ldots {s.unit}")
        before = rf"\hat{{w}}_{{{j}}}"
        return [rf"x \leftarrow x - ({before} \cdot x)\, {before}{each}", *super().equations(s)]
