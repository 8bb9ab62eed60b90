"""A live class: a lecturer's page and the students' pages, joined by one small database.

Only a server imports this. Importing it registers its actions and views.
"""

from . import actions, views
from .bell import BELL
from .class_visit import ClassVisit

__all__ = ["BELL", "ClassVisit", "actions", "views"]
