"""Shares one process between visitors: messages first, then a slice of each run in turn."""

import asyncio
import contextvars
import logging
import sys
import time
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Protocol

from .visit import Visit
from .wire import Reply

log = logging.getLogger(__name__)

#: Long turns at once. One more thread is kept for messages, so that learning cannot block them.
HEAVY_TURNS = 2
#: However many messages wait, learning gets a slice this often.
LEARN_EVERY_SECONDS = 0.3
#: How long a long run may be passed over in favour of runs that have had less.
YIELD_SECONDS = 0.5
#: A message takes several passes of the event loop to read, and this pause lets it finish.
BREATH_SECONDS = 0.002


class Guest(Protocol):
    visit: Visit

    @property
    def can_listen(self) -> bool:
        """False once its page has gone, or while the page lags. It is woken again after a lag."""

    def send(self, message: object) -> None: ...


@dataclass
class Seat:
    served_at: float
    spent: float = 0.0
    in_thread: bool = False

    def due(self, has_mail: bool) -> float:
        return self.served_at + (0 if has_mail else min(self.spent, YIELD_SECONDS))


class Scheduler:
    """Short turns run on the event loop, where threads would only fight over the interpreter."""

    def __init__(self) -> None:
        self._seats: dict[Guest, Seat] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._pumping = False
        self._learned_at = 0.0

    def receive(self, guest: Guest, message: object) -> None:
        """A visit that has given up answers no ping, so that its page starts a new one."""
        if message != "ping":
            guest.visit.post(message)
            self.wake(guest)
        elif guest.can_listen and (guest.visit.state or guest.visit.has_mail):
            guest.send("pong")

    def wake(self, guest: Guest) -> None:
        self._seats.setdefault(guest, Seat(time.perf_counter()))
        if not self._pumping:
            self._pumping = True
            self._spawn(self._pump())

    def _spawn(self, work: Coroutine[None, None, None]) -> None:
        # A fresh context, so that the task does not keep one visitor's document alive.
        task = asyncio.get_event_loop().create_task(work, context=contextvars.Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _pump(self) -> None:
        try:
            while guest := self._next():
                seat, answering = self._seats[guest], guest.visit.has_mail
                if guest.visit.heavy and sys.platform != "emscripten":
                    seat.in_thread = True
                    self._spawn(self._turn_in_thread(guest, seat))
                else:
                    self._deliver(guest, _timed_turn(guest.visit, seat))
                if not answering:
                    self._learned_at = time.perf_counter()
                await asyncio.sleep(0 if answering else BREATH_SECONDS)
        finally:
            self._pumping = False

    def _next(self) -> Guest | None:
        self._seats = {
            guest: seat
            for guest, seat in self._seats.items()
            if seat.in_thread or (guest.can_listen and guest.visit.has_work)
        }
        threads = sum(seat.in_thread for seat in self._seats.values())
        mail_first = time.perf_counter() - self._learned_at < LEARN_EVERY_SECONDS

        def place(guest: Guest) -> tuple[bool, float]:
            has_mail = guest.visit.has_mail
            return has_mail != mail_first, self._seats[guest].due(has_mail)

        queue = sorted((g for g, seat in self._seats.items() if not seat.in_thread), key=place)
        return next((guest for guest in queue if _has_room(guest.visit, threads)), None)

    async def _turn_in_thread(self, guest: Guest, seat: Seat) -> None:
        reply = await asyncio.to_thread(_timed_turn, guest.visit, seat)
        seat.in_thread = False
        self._deliver(guest, reply)
        self.wake(guest)

    @staticmethod
    def _deliver(guest: Guest, reply: Reply | None) -> None:
        try:
            if reply:
                guest.send(reply)
        except Exception:
            log.exception("A reply could not be sent")
            guest.visit.abandon()


def _has_room(visit: Visit, threads: int) -> bool:
    return threads < HEAVY_TURNS + visit.has_mail or not visit.heavy


def _timed_turn(visit: Visit, seat: Seat) -> Reply | None:
    began = time.perf_counter()
    try:
        return visit.turn()
    except Exception:  # one visitor's fault must not stop the others' turns
        log.exception("A turn failed")
        visit.abandon()
        return None
    finally:
        seat.served_at = time.perf_counter()
        seat.spent += seat.served_at - began


SCHEDULER = Scheduler()
