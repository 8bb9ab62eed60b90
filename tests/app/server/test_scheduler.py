"""The order of turns, with stand-in visits and a clock that only turns move."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from pcasom.app.visit import scheduler
from pcasom.app.visit.scheduler import HEAVY_TURNS, LEARN_EVERY_SECONDS, YIELD_SECONDS, Scheduler

TURN_SECONDS = 1 / 64


class Guest:
    """Its own visit too. `turns` is the list to which every guest adds its name."""

    can_listen = True

    def __init__(self, name, turns, mail=0, slices=0, gate=None):
        self.name, self.turns, self.mail, self.slices, self.gate = name, turns, mail, slices, gate
        self.visit, self.heavy, self.abandoned = self, gate is not None, False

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
    clock = SimpleNamespace(perf_counter=lambda: len(taken) * TURN_SECONDS)
    monkeypatch.setattr(scheduler, "time", clock)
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


def test_long_turns_are_bounded_and_hold_up_nobody(turns):
    gate = threading.Event()
    heavy = [Guest("h", turns, slices=1, gate=gate) for _ in range(6)]
    light, importing = Guest("l", turns, slices=9), Guest("i", turns, mail=1, gate=gate)

    async def scenario():
        shared = Scheduler()
        try:
            for guest in (*heavy, light):
                shared.wake(guest)
            await until(lambda: not light.has_work and turns.count("h") >= HEAVY_TURNS)
            shared.wake(importing)
            await until(lambda: "i" in turns)
            started = turns.count("h")
        finally:
            gate.set()
        await until(lambda: not any(guest.has_work for guest in heavy))
        return started

    assert asyncio.run(scenario()) == HEAVY_TURNS
