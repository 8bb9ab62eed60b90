"""A view is a function from the state to the HTML of one region of the page.

Every view is rendered for every reply, and only the HTML that has changed is sent.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

import htpy as h

from ..state import State

#: The lessons' views take the subclass of State that every visit has.
AnyState = TypeVar("AnyState", bound=State)
Render = Callable[[AnyState], h.Node]


@dataclass(frozen=True)
class View:
    render: Callable[..., h.Node]

    def html(self, state: State) -> str:
        node = self.render(state)
        return "" if node is None else str(h.fragment[node])


#: By the id of the element in templates/ that each one fills.
VIEWS: dict[str, View] = {}


def view(render: Render[AnyState]) -> Render[AnyState]:
    """Fill the region that is named like the function."""
    VIEWS[render.__name__] = View(render)
    return render
