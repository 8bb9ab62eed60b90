"""The memory budget. Once it is spent, visitors keep their work and can do small things."""

import asyncio
import ctypes
import gc
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from ..classroom import ClassVisit
from ..lessons import Library
from ..state import State
from ..state.undo import UndoStack
from ..visit import wire

#: Data of more values than this is large.
SMALL_VALUES = 10_000
#: Large work that a page brings back after a lost connection may take this much of the budget.
RETURNING_SHARE = 1.25
#: Tidying takes a while, so a process that stays full does it only this often.
TIDY_SECONDS = 5
#: Those who have left are swept up this soon, with at most this share of the time.
SWEEP_SECONDS, SWEEP_SHARE = 3, 0.02
FULL = (
    "This server is too full for large work just now, so that was not done. Your work is safe. "
    f"Try again in a few minutes, or use at most {SMALL_VALUES // 2:,} points."
)


class Budget:
    def __init__(self, megabytes: int) -> None:
        self._bytes, self._tidied_at = megabytes * 1e6, -float("inf")

    def is_spent(self, share: float = 1.0) -> bool:
        if _used() > share * self._bytes and time.monotonic() - self._tidied_at > TIDY_SECONDS:
            self._tidied_at = time.monotonic()
            _tidy()
        return _used() > share * self._bytes


def _used() -> int:
    return int(psutil.Process().memory_info().rss)


def _tidy() -> None:
    """Those who have left may still count: a state has cycles, and glibc keeps what is freed."""
    gc.collect()
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).malloc_trim(0)


class Sweeper:
    """Tidies after visitors leave, as the collector cannot tell how large their arrays are."""

    def __init__(self) -> None:
        self._is_due, self._cost = False, 0.0

    def soon(self) -> None:
        if not self._is_due:
            self._is_due = True
            delay = max(SWEEP_SECONDS, self._cost / SWEEP_SHARE)
            asyncio.get_running_loop().call_later(delay, self._sweep)

    def _sweep(self) -> None:
        began = time.thread_time()
        _tidy()
        self._is_due, self._cost = False, time.thread_time() - began


class BoundedVisit(ClassVisit):
    """It judges an action by its size and by what it leads to, so it needs no list of them."""

    def __init__(
        self, library: Library, budget: Budget, room_address: Callable[[], str] = str
    ) -> None:
        super().__init__(library, room_address)
        self._budget = budget

    def _begin(self, hello: dict[str, Any]) -> None:
        if wire.is_bulky(hello) and self._budget.is_spent(RETURNING_SHARE):
            self.abandon()  # an answer would replace the page's copy; with none, it tries again
        else:
            super()._begin(hello)

    def _act(self, state: State, verb: object, arguments: dict[str, Any]) -> None:
        if wire.is_bulky(arguments) and self._budget.is_spent():
            raise ValueError(FULL)
        stack, job = state.undo_stack, state.job
        scene, study, earlier, later = state.scene, state.study, stack.earlier[:], stack.later[:]
        super()._act(state, verb, arguments)
        values = state.scene.data.points.size
        is_known = any(state.scene is other for other in (scene, *earlier, *later))
        grew = values > scene.data.points.size or state.job not in (None, job)
        is_new = (grew and not is_known) or state.study not in (None, study)
        if values > SMALL_VALUES and is_new and self._budget.is_spent():
            state.show(scene)
            state.study, state.undo_stack = study, UndoStack()
            state.undo_stack.earlier, state.undo_stack.later = earlier, later
            raise ValueError(FULL)
