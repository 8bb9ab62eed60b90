"""Spares costly HTML from being rendered for every reply."""

from collections.abc import Callable
from functools import wraps
from weakref import WeakKeyDictionary

import htpy as h
from markupsafe import Markup


def rendered_once(render: Callable[..., h.Node]) -> Callable[..., Markup]:
    """For a costly piece, such as a long curve, of an object that no longer changes.

    That object is the first argument. Its HTML is kept while it lives and the others stay equal.
    """
    kept: WeakKeyDictionary[object, tuple[object, Markup]] = WeakKeyDictionary()

    @wraps(render)
    def recall(subject: object, *details: object) -> Markup:
        if subject not in kept or kept[subject][0] != details:
            kept[subject] = details, Markup(h.fragment[render(subject, *details)])
        return kept[subject][1]

    return recall
