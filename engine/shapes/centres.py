"""Centres: nodes that are not joined to one another."""

from dataclasses import dataclass

from ..arrays import Points
from ..cloud import Cloud
from ..starts import scattered_start
from .nodes import NodesStep

DEFAULT_CENTRES = 5


@dataclass(frozen=True, slots=True, eq=False)
class CentresStep(NodesStep):
    noun = "centre"

    @classmethod
    def default_start(cls, cloud: Cloud, seed: int) -> Points:
        return scattered_start(cloud, DEFAULT_CENTRES, seed)
