"""The table of what the dialog can show."""

from collections.abc import Callable

import htpy as h

from ..region import AnyState, Render

DIALOGS: dict[str, tuple[str, Callable[..., h.Node]]] = {}


def dialog_page(name: str, title: str) -> Callable[[Render[AnyState]], Render[AnyState]]:
    def register(render: Render[AnyState]) -> Render[AnyState]:
        DIALOGS[name] = title, render
        return render

    return register
