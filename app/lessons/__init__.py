"""Guided lessons. Importing this registers their actions, their card and their dialog."""

from . import actions, views
from .actions.handing_in import read_answers
from .actions.moving import open_address
from .lesson_state import LessonState
from .library import Library

__all__ = ["LessonState", "Library", "actions", "open_address", "read_answers", "views"]
