"""Small views of the state. Importing one registers it in `VIEWS`."""

from . import (
    desk,
    details,
    dialogs,
    gallery,
    grid,
    header,
    history,
    knobs,
    story,
    study,
    tableau,
    toolbar,
    why,
)
from .region import VIEWS

__all__ = [
    "VIEWS",
    "desk",
    "details",
    "dialogs",
    "gallery",
    "grid",
    "header",
    "history",
    "knobs",
    "story",
    "study",
    "tableau",
    "toolbar",
    "why",
]
