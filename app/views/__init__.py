"""Small views of the state. Importing one registers it in `VIEWS`."""

from . import desk, dialogs, gallery, header, history, network, picture, story, study, toolbar, why
from .region import VIEWS

__all__ = [
    "VIEWS",
    "desk",
    "dialogs",
    "gallery",
    "header",
    "history",
    "network",
    "picture",
    "story",
    "study",
    "toolbar",
    "why",
]
