"""The subspace rule: ΔW = β a (x − Wᵀa)ᵀ."""

from dataclasses import dataclass

from ..arrays import Points
from ..network.goals import AnyBasis
from ..network.layer import Network
from ..network.symbols import Symbols
from .neural import NeuralMethod


@dataclass(frozen=True)
class Subspace(NeuralMethod, quadratic=True):
    """Finds an orthonormal basis of the leading axes' span, but in general not those axes."""

    goal = AnyBasis
    idea = "every unit will learn from the part of x that all the units together fail to rebuild"

    def change(self, network: Network, x: Points) -> Network:
        w, a = network.weights, self.outputs(network, x)
        return Network(a @ (x - w.T @ a).T)

    def brake(self, s: Symbols) -> str:
        return f"{s.a} W^T a"
