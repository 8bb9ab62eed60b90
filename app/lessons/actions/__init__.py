"""What a visitor can do with the lessons. Importing this registers the actions."""

from . import answering, handing_in, marking, moving

__all__ = ["answering", "handing_in", "marking", "moving"]
