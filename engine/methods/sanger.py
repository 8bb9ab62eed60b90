"""Sanger's rule: ΔW = β (a xᵀ − tril(a aᵀ) W), and then each row is normalised."""

from dataclasses import dataclass

from ..arrays import Points
from ..network.layer import Network, lower_triangle
from ..network.symbols import Symbols
from .neural import NeuralMethod


@dataclass(frozen=True)
class Sanger(NeuralMethod, quadratic=True):
    """Finds the axes in order, all at once."""

    idea = "each unit will learn from the part of x that it and the units before it fail to rebuild"

    def change(self, network: Network, x: Points) -> Network:
        w, a = network.weights, self.outputs(network, x)
        return Network(a @ x.T - lower_triangle(a @ a.T) @ w)

    def updated(self, network: Network, change: Network, rate: float) -> Network:
        return Network(super().updated(network, change, rate).directions)

    def brake(self, s: Symbols) -> str:
        return f"{s.a} ({s.total('a_{#} w_{#}', s.unit + 1)})" if s.unit else f"{s.a}^2 {s.w}"

    def afterwards(self, s: Symbols) -> list[str]:
        moved = rf"{s.w} + \Delta {s.w}"
        return [rf"{s.w} \leftarrow ({moved}) / \|{moved}\|"]
