"""Spares costly HTML from being rendered for every reply."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec
from weakref import WeakKeyDictionary

import htpy as h
from markupsafe import Markup

Arguments = ParamSpec("Arguments")

#: The `repr` of one of these says all about it. A dict is taken to hold only the others.
PLAIN = frozenset({str, Markup, int, float, bool, dict, type(None)})
MOST_REMEMBERED, LONGEST_CALL = 4096, 2000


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


def remembered(render: Callable[Arguments, h.Node]) -> Callable[Arguments, h.Node]:
    """For a small piece that most replies ask for with the same plain arguments."""
    kept: dict[str, Markup] = {}

    @wraps(render)
    def recall(*given: Arguments.args, **named: Arguments.kwargs) -> h.Node:
        plain = PLAIN.issuperset(map(type, (*given, *named.values())))
        if not plain or len(call := repr((given, named))) > LONGEST_CALL:
            return render(*given, **named)
        if (html := kept.get(call)) is None:
            if len(kept) >= MOST_REMEMBERED:
                kept.clear()
            html = kept[call] = Markup(h.fragment[render(*given, **named)])
        return html

    return recall
