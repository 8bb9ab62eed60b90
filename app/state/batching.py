"""Ways to run several actions as if someone other than the visitor had prepared them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from pcasom.engine import seeded

from .settings import SETTINGS
from .state import State
from .undo import UndoStack


@contextmanager
def as_one_change(state: State) -> Iterator[None]:
    """Undo takes it back whole, and a refusal leaves all as it was. Locked data is no bar."""
    scene, stack, embedding = state.scene, state.undo_stack, state.embedding
    view = {name: getattr(state, name) for name in (*SETTINGS, "steps", "study", "cue")}
    state.undo_stack, state.embedding = UndoStack(), replace(embedding, locked=False)
    can_wait, state.can_wait = state.can_wait, False  # what it waited for would be taken back
    try:
        yield
    except ValueError:
        state.show(scene)
        state.param.update(**view)
        raise
    finally:
        state.undo_stack, state.embedding, state.can_wait = stack, embedding, can_wait
    if state.scene is not scene:
        stack.remember(scene)


@contextmanager
def same_for_everyone(state: State) -> Iterator[None]:
    """Random choices repeat from visitor to visitor."""
    visitors, state.rng = state.rng, seeded(0)
    try:
        yield
    finally:
        state.rng = visitors
