"""Shares one process between visitors: messages first, then a slice of each run in turn.

Nobody can say beforehand how long a turn will take, so each one runs in a thread. The event loop
waits for it briefly, as threads that run together only fight over the interpreter. A turn that
takes longer is left to finish by itself, while the others go on.
"""

import asyncio
import contextvars
import logging
import time
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Protocol
from weakref import WeakSet

from .visit import Visit
from .wire import Reply, is_bulky

log = logging.getLogger(__name__)

#: How long the event loop waits for a turn.
PATIENCE_SECONDS = 0.05
#: A visitor is slow after a turn of more processor time than this, or a bulky message.
SLOW_SECONDS = 0.1
#: Turns left to finish by themselves: at most, and before a slow visitor has to queue.
MOST_THREADS, SLOW_THREADS = 8, 1
#: With more visitors than this waiting, turns are hurried.
CROWD = 8
#: However many messages wait, learning gets a slice this often.
LEARN_EVERY_SECONDS = 0.3
#: How long a long run may be passed over in favour of runs that have had less.
YIELD_SECONDS = 0.5
#: A message takes several passes of the event loop to read or to send. They come between turns.
PASSES = 8


class Guest(Protocol):
    visit: Visit

    @property
    def can_listen(self) -> bool:
        """False once its page has gone."""

    def send(self, message: object) -> None: ...


@dataclass
class Seat:
    served_at: float
    spent: float = 0.0

    def due(self, has_mail: bool) -> float:
        return self.served_at + (0 if has_mail else min(self.spent, YIELD_SECONDS))


class Scheduler:
    def __init__(self) -> None:
        self._seats: dict[Guest, Seat] = {}
        self._slow: WeakSet[Visit] = WeakSet()
        self._overrunning: set[Guest] = set()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "turn")
        self._tasks: set[asyncio.Task[None]] = set()
        self._pumping = False
        self._learned_at = 0.0

    def receive(self, guest: Guest, message: object) -> None:
        """A visit that has given up answers no ping, so that its page starts a new one."""
        if message != "ping":
            if is_bulky(message):
                self._slow.add(guest.visit)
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
                answering, guest.visit.hurried = guest.visit.has_mail, len(self._seats) > CROWD
                turn = self._threads.submit(_timed_turn, guest.visit, self._seats[guest])
                try:
                    self._deliver(guest, *turn.result(PATIENCE_SECONDS))
                except TimeoutError:
                    self._overrunning.add(guest)
                    self._spawn(self._see_out(guest, turn))
                if not (guest in self._overrunning or guest.visit.has_work):
                    del self._seats[guest]
                if not answering:
                    self._learned_at = time.perf_counter()
                for _ in range(PASSES):
                    await asyncio.sleep(0)
        finally:
            self._pumping = False

    def _next(self) -> Guest | None:
        mail_first = time.perf_counter() - self._learned_at < LEARN_EVERY_SECONDS

        def place(guest: Guest) -> tuple[bool, float]:
            has_mail = guest.visit.has_mail
            return has_mail != mail_first, self._seats[guest].due(has_mail)

        for guest in sorted(filter(self._may_start, self._seats), key=place):
            if guest.can_listen and guest.visit.has_work:
                return guest
            del self._seats[guest]
        return None

    def _may_start(self, guest: Guest) -> bool:
        """A slow visitor's messages have one more thread, so that learning cannot block them."""
        if not self._overrunning:
            return True
        visit = guest.visit
        threads = SLOW_THREADS + visit.has_mail if visit in self._slow else MOST_THREADS
        return guest not in self._overrunning and len(self._overrunning) < threads

    async def _see_out(self, guest: Guest, turn: Future[tuple[Reply | None, float]]) -> None:
        outcome = await asyncio.wrap_future(turn)
        self._overrunning.discard(guest)
        self._deliver(guest, *outcome)
        self.wake(guest)

    def _deliver(self, guest: Guest, reply: Reply | None, seconds: float) -> None:
        (self._slow.add if seconds > SLOW_SECONDS else self._slow.discard)(guest.visit)
        try:
            if reply:
                guest.send(reply)
        except Exception:
            log.exception("A reply could not be sent")
            guest.visit.abandon()


def _timed_turn(visit: Visit, seat: Seat) -> tuple[Reply | None, float]:
    """The reply, and the processor time that it took."""
    began = time.thread_time()
    try:
        reply = visit.turn()
    except Exception:  # one visitor's fault must not stop the others' turns
        log.exception("A turn failed")
        visit.abandon()
        reply = None
    seconds = time.thread_time() - began
    seat.served_at, seat.spent = time.perf_counter(), seat.spent + seconds
    return reply, seconds


SCHEDULER = Scheduler()
