"""The lesson card and the lessons' dialogs. Importing this registers them."""

from . import card, catalogue, hand_in, marking, welcome

__all__ = ["card", "catalogue", "hand_in", "marking", "welcome"]
