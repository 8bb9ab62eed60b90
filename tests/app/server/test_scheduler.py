"""The order of turns, with stand-in visits and a clock that only turns move."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from pcasom.app.visit import scheduler
from pcasom.app.visit.scheduler import (
    LEARN_EVERY_SECONDS,
    MOST_THREADS,
    SLOW_THREADS,
    YIELD_SECONDS,
    Scheduler,
)

TURN_SECONDS = 1 / 64


class Guest:
    """Its own visit too. `turns` is the list to which every guest adds its name."""

    can_listen = True

    def __init__(self, name, turns, mail=0, slices=0, gate=None):
        self.name, self.turns, self.mail, self.slices, self.gate = name, turns, mail, slices, gate
        self.visit, self.abandoned = self, False

    @property
    def has_mail(self):
        return self.mail > 0

    @property
    def has_work(self):
        return self.mail + self.slices > 0

    def turn(self):
        self.turns.append(self.name)
        if self.gate:
            self.gate.wait()
        if self.mail:
            self.mail -= 1
        else:
            self.slices -= 1
        return self.name

    def send(self, message):
        self.last_reply = message

    def abandon(self):
        self.mail, self.slices, self.abandoned = 0, 0, True


@pytest.fixture
def turns(monkeypatch):
    taken = []

    def now():
        return len(taken) * TURN_SECONDS

    monkeypatch.setattr(scheduler, "time", SimpleNamespace(perf_counter=now, thread_time=now))
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 60)
    return taken


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0)


def serve(*guests):
    async def scenario():
        shared = Scheduler()
        for guest in guests:
            shared.wake(guest)
        await until(lambda: not any(guest.has_work and guest.can_listen for guest in guests))

    asyncio.run(scenario())


def test_runs_take_turns_so_that_a_short_one_ends_first(turns):
    serve(Guest("a", turns, slices=5), Guest("b", turns, slices=2))
    assert "".join(turns) == "ababaaa"


def test_a_long_run_gives_way_to_new_ones_but_is_never_starved(turns):
    async def scenario():
        shared, long = Scheduler(), Guest("L", turns, slices=70)
        shared.wake(long)
        await until(lambda: len(turns) >= 64)
        crowd = [Guest("n", turns, slices=30) for _ in range(5)]
        for guest in crowd:
            shared.wake(guest)
        await until(lambda: not long.has_work)

    asyncio.run(scenario())
    waits = [len(wait) for wait in "".join(turns).split("L") if wait]
    assert waits[0] > 5
    assert max(waits) <= YIELD_SECONDS / TURN_SECONDS + 5


def test_messages_come_before_learning(turns):
    serve(Guest("l", turns, slices=2), Guest("m", turns, mail=3))
    assert "".join(turns) == "mmmll"


def test_a_flood_of_messages_starves_neither_learning_nor_other_messages(turns):
    serve(Guest("f", turns, mail=100), Guest("l", turns, slices=3), Guest("m", turns, mail=1))
    assert turns.index("m") == 1
    floods = "".join(turns).split("l")[:3]
    assert max(map(len, floods)) <= LEARN_EVERY_SECONDS / TURN_SECONDS + 1


def test_a_page_that_has_gone_gets_no_turn(turns):
    gone = Guest("g", turns, slices=5)
    gone.can_listen = False
    serve(gone, Guest("a", turns, slices=2))
    assert turns == ["a", "a"]


@pytest.mark.parametrize("failing", ["turn", "send"])
def test_one_failure_stops_nobody_else(turns, failing):
    broken, sound = Guest("b", turns, mail=5), Guest("s", turns, slices=2)
    setattr(broken, failing, None)
    serve(broken, sound)
    assert broken.abandoned
    assert (sound.slices, sound.last_reply) == (0, "s")


async def started(shared, *guests):
    """Wakes the guests, and returns once the scheduler can start no more turns."""
    for guest in guests:
        shared.wake(guest)
    await until(lambda: not shared._pumping)


@pytest.fixture
def gate(turns, monkeypatch):
    """A turn that waits at it is long, though nothing says so beforehand."""
    monkeypatch.setattr(scheduler, "PATIENCE_SECONDS", 0.001)
    monkeypatch.setattr(scheduler, "SLOW_SECONDS", 1000)
    closed = threading.Event()
    yield closed
    closed.set()


def test_unforeseen_long_turns_hold_up_nobody_and_are_bounded(turns, gate):
    long = [Guest("h", turns, mail=1, gate=gate) for _ in range(MOST_THREADS + 3)]
    light = Guest("l", turns, mail=2, slices=9)

    async def scenario():
        shared = Scheduler()
        await started(shared, *long[: MOST_THREADS - 1], light)
        await until(lambda: not light.has_work)
        await started(shared, *long)
        await until(lambda: turns.count("h") >= MOST_THREADS)
        waiting = sum(guest not in shared._overrunning for guest in long)
        gate.set()
        await until(lambda: all(hasattr(guest, "last_reply") for guest in long))
        return waiting

    assert asyncio.run(scenario()) == 3


def test_visitors_who_were_slow_queue_but_a_message_passes_their_learning(turns, gate, monkeypatch):
    learners = [Guest("h", turns, slices=1) for _ in range(6)]
    importing = Guest("i", turns, mail=1)

    async def scenario():
        shared = Scheduler()
        monkeypatch.setattr(scheduler, "SLOW_SECONDS", 0)
        await started(shared, *learners, importing)
        await until(lambda: len(shared._slow) == 7)
        turns.clear()
        for guest in learners:
            guest.slices, guest.gate = 1, gate
        importing.mail, importing.gate = 1, gate
        await started(shared, *learners)
        await started(shared, importing)
        await until(lambda: "i" in turns and "h" in turns)
        running = len(shared._overrunning)
        gate.set()
        await until(lambda: not any(guest.has_work for guest in learners))
        return running

    assert asyncio.run(scenario()) == SLOW_THREADS + 1
