"""Everything that a visitor can do, by name. Each action checks its own arguments."""

from . import (
    correcting,
    exporting,
    importing,
    learning,
    looking,
    opening,
    points,
    slides,
    starting,
    strokes,
)
from .registry import ACTIONS, action, do

__all__ = [
    "ACTIONS",
    "action",
    "correcting",
    "do",
    "exporting",
    "importing",
    "learning",
    "looking",
    "opening",
    "points",
    "slides",
    "starting",
    "strokes",
]
