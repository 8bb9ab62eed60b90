"""The Class dialog where there is no server. On one, app/classroom/ takes its place."""

import htpy as h

from ...state import State
from .registry import dialog_page

NEEDS_A_SERVER = (
    "A live class needs a server, and this page has none. "
    "Run “pcasom --room” on your laptop, and start the class there."
)


@dialog_page("class", "Class")
def needs_a_server(state: State) -> h.Node:
    return h.p[NEEDS_A_SERVER]
