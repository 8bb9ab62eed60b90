"""The one action that needs a view, and so stands above them."""

from ..state import State, checks
from ..state.actions import action
from ..state.signals import Download
from ..views.picture import picture


@action
def save_picture(state: State, kind: object) -> None:
    for key in state.runs:
        state.await_replay(key)
    suffix = checks.choice(kind, "A picture's kind", ("svg", "png"))
    state.download = Download.of(f"desk.{suffix}", picture(state))
