"""A layer of linear units: axes whose weights have lengths, and a diagram."""

from .adapter import Weights

__all__ = ["Weights"]
