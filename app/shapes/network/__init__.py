"""A layer of linear units: axes whose weights have lengths, and a diagram."""

from .adapter import Network

__all__ = ["Network"]
