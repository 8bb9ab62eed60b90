"""Guided lessons. Importing this registers their actions, their card and their dialog."""

from . import actions, bookmarks, views
from .actions import open_address
from .lesson_state import LessonState
from .library import Library

__all__ = ["LessonState", "Library", "actions", "bookmarks", "open_address", "views"]
