"""APEX: aᵢ = wᵢ·x − Σ αᵢⱼaⱼ over j < i; Δwᵢ = β (aᵢx − aᵢ²wᵢ); Δαᵢⱼ = β (aᵢaⱼ − aᵢ²αᵢⱼ)."""

from dataclasses import dataclass
from typing import cast

from ..arrays import Points
from ..network.layer import Network, lower_triangle
from ..network.symbols import Symbols
from .neural import NeuralMethod
from .oja import oja_brake, oja_change


@dataclass(frozen=True)
class APEX(NeuralMethod, quadratic=True):
    """Finds the axes in order, while its lateral weights α fade to 0."""

    has_lateral = True
    hold = 12.0  # later weights first grow long, and a falling rate is slow to bring them back
    idea = "each unit will learn by Oja's rule, while lateral links cancel what earlier units found"

    def outputs(self, network: Network, x: Points) -> Points:
        a, alpha = network.weights @ x, _alpha(network)
        for i in range(1, len(a)):
            a[i] -= alpha[i] @ a
        return a

    def change(self, network: Network, x: Points) -> Network:
        a = self.outputs(network, x)
        # The lateral weights follow Oja's rule too, with the earlier outputs as their input.
        lateral = lower_triangle(oja_change(_alpha(network), a, a), -1)
        return Network(oja_change(network.weights, a, x), lateral)

    def brake(self, s: Symbols) -> str:
        return oja_brake(s)

    def equations(self, s: Symbols) -> list[str]:
        if s.unit == 0:
            return super().equations(s)
        lateral = s.increment(s.alpha, f"{s.a} a_{{1}}", f"{s.a}^2 {s.alpha}")
        return [*super().equations(s), lateral]

    def output(self, s: Symbols) -> str:
        links = s.total(rf"\alpha_{{{s.unit + 1},#}} a_{{#}}", s.unit, "-")
        return f"{super().output(s)} - {links}" if s.unit else super().output(s)


def _alpha(network: Network) -> Points:
    return cast(Points, network.lateral)
