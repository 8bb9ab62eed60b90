"""Hebb's rule: Δw = β a x."""

from dataclasses import dataclass

from ..arrays import Points
from ..network.goals import EndlessGrowth
from ..network.layer import Network
from ..network.rule import components_option, rate_option
from ..network.symbols import Symbols
from .neural import NeuralMethod


@dataclass(frozen=True)
class Hebb(NeuralMethod, quadratic=True):
    """Turns to the first axis, and grows without bound."""

    components: int = components_option(1)
    rate: float = rate_option(0.1)  # slow enough to watch the arrow leave the unit circle

    goal = EndlessGrowth
    longest = 1e100
    idea = "each point will pull the weights towards itself, and nothing will hold them back"

    def change(self, network: Network, x: Points) -> Network:
        a = self.outputs(network, x)
        return Network(a @ x.T)

    def brake(self, s: Symbols) -> str:
        return ""
