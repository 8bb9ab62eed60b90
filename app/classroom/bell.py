"""Tells this process's pages when their class has changed, whichever process changed it."""

import asyncio
import contextvars
import logging
import time
from weakref import WeakSet

from ..visit.scheduler import SCHEDULER, Guest
from . import folders
from .class_visit import NEWS, ClassVisit
from .register import Orders, Register

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.2
SWEEP_SECONDS = 60


class Bell:
    def __init__(self) -> None:
        self._guests: WeakSet[Guest] = WeakSet()
        self._task: asyncio.Task[None] | None = None

    def listen(self, guest: Guest) -> None:
        self._guests.add(guest)
        self.start()

    def start(self) -> None:
        if self._task is None or self._task.done():
            # A fresh context, so that the task does not keep one visitor's document alive.
            loop = asyncio.get_event_loop()
            self._task = loop.create_task(self._watch(), context=contextvars.Context())

    async def _watch(self) -> None:
        while True:
            folders.sweep()
            until = time.monotonic() + SWEEP_SECONDS
            while time.monotonic() < until:
                await asyncio.sleep(LOOK_SECONDS)
                try:
                    self._ring()
                except Exception:  # the other classes, and the next look, must go on
                    log.exception("A class could not be read")

    def _ring(self) -> None:
        latest: dict[Register, Orders | None] = {}
        for guest in list(self._guests):
            visit = guest.visit
            part = visit.part if isinstance(visit, ClassVisit) else None
            if part is None or visit.has_mail or not guest.can_listen:
                continue
            register = part.register
            if register not in latest:
                latest[register] = register.orders() if register.is_running else None
            if (orders := latest[register]) is None or part.is_behind(orders):
                SCHEDULER.receive(guest, NEWS)


BELL = Bell()
