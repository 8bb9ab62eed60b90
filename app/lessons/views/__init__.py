"""The lesson card and the lessons' dialogs. Importing this registers them."""

from . import card, catalogue, hand_in, marking

__all__ = ["card", "catalogue", "hand_in", "marking"]
