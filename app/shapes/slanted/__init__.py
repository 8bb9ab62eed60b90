"""Lines through the mean that seek something other than variance: DCA's and ICA's."""

from .adapter import Discriminants, Sources

__all__ = ["Discriminants", "Sources"]
