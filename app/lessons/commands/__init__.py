"""All that a lesson can do to the desk. Lessons are stored, so no command may change its effect."""

from . import data, maps, methods, view
from .data import EDITING, PERSONAL, REPLACING
from .registry import COMMANDS, Command

__all__ = [
    "COMMANDS",
    "EDITING",
    "PERSONAL",
    "REPLACING",
    "Command",
    "data",
    "maps",
    "methods",
    "view",
]
