"""The sets of the Std. data tab: generated shapes, and real data with its credits."""

from .catalogue import SHAPES, STANDARD, StandardSet, standard

__all__ = ["SHAPES", "STANDARD", "StandardSet", "standard"]
