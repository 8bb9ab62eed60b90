"""Local axes: PAPEX's tree of groups, each an ellipse with an axis of its own."""

from .adapter import Groups

__all__ = ["Groups"]
