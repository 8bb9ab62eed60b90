"""The readings that a lesson can check and quote. Lessons are stored, so each keeps its meaning."""

from .components import component_gauges
from .desk import desk_gauges
from .gauge import Gauge, Value
from .maps import map_gauges
from .methods import method_gauges

__all__ = ["GAUGES", "Gauge", "Value"]

GAUGES = {**desk_gauges(), **component_gauges(), **method_gauges(), **map_gauges()}
