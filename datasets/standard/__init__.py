"""The sets of the Std. data tab: generated shapes, and real data with its credits."""

from .catalogue import PLANAR, SHAPES, STANDARD, StandardSet, standard

__all__ = ["PLANAR", "SHAPES", "STANDARD", "StandardSet", "standard"]
