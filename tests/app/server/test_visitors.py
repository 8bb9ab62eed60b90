"""What a process keeps for each visitor, seen from inside it."""

import asyncio
import gc
import weakref
from contextlib import asynccontextmanager
from itertools import cycle

import pytest
from tornado.httpserver import HTTPServer

from pcasom.app.lessons import Library
from pcasom.app.server import addresses, launch, websocket
from pcasom.app.server.options import Options
from pcasom.app.visit import Visit
from tests.app.server.client import LONG_RUN, PATIENCE_SECONDS, Client
from tests.app.server.test_socket import status_of

pytestmark = pytest.mark.slow


@asynccontextmanager
async def in_this_process():
    sockets, routes = websocket.PageSocket.open_sockets, list(launch.per_app_patterns)
    server = launch.panel_server(Options(port=0), Library.load)
    launch.per_app_patterns[:] = routes
    HTTPServer.configure(None)
    server.start()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield addresses.url("127.0.0.1", server.port, ""), sockets
    finally:
        server.stop()
        websocket.send_all_away()
        sockets.clear()


async def until(condition):
    while not condition():
        await asyncio.sleep(0)


def test_a_closed_page_cancels_its_run_and_is_forgotten():
    async def scenario():
        async with in_this_process() as (url, sockets):
            client = await Client.visit(url, LONG_RUN)
            await client.do("learn")
            visit = weakref.ref(next(iter(sockets.values())).visit)
            run = visit().state.run
            await client.close()
            while visit() is not None:
                await asyncio.sleep(0)
                gc.collect()
            return run.done

    assert asyncio.run(scenario()) is False


def test_a_flood_of_large_messages_waits_outside(monkeypatch):
    inboxes, post, text = [], Visit.post, "1 2".ljust(websocket.INBOX_SIZE)

    def counted(visit, message):
        post(visit, message)
        inboxes.append(len(visit._inbox))

    async def scenario():
        async with in_this_process() as (url, _):
            client = await Client.visit(url)
            await client.acknowledged(max(client.post("bring_text", value=text) for _ in range(8)))

    monkeypatch.setattr(Visit, "post", counted)
    asyncio.run(scenario())
    assert len(inboxes) == 9
    assert max(inboxes) == 1


def test_a_page_that_does_not_read_gets_no_more_turns():
    async def scenario():
        async with in_this_process() as (url, sockets):
            deaf = await Client.visit(url)
            (line,) = sockets.values()
            await deaf.do("choose", name="count", value=10_000)
            await deaf.do("stroke", path=[[300, 200]] * 10)
            deaf._listener.cancel()
            visit, verbs = line.visit, cycle(("undo", "redo"))  # each redo sends 2 MB of points
            other = await Client.visit(url)

            async def served_meanwhile():
                number = deaf.post(next(verbs))
                for _ in range(5):
                    await other.do("stroke", path=[[100, 100]])
                return visit._acknowledged >= number - 5

            # The system's buffers take the first few replies.
            for _ in range(200):
                if not await served_meanwhile() and not visit.has_work:
                    return True
            return False

    assert asyncio.run(scenario())


def test_a_full_worker_refuses_the_next_visitor(monkeypatch):
    async def scenario():
        async with in_this_process() as (url, sockets):
            first = await Client.visit(url)
            refused = await status_of(url, {})
            await first.close()
            await until(lambda: not sockets)
            return refused, await status_of(url, {})

    monkeypatch.setattr(websocket, "MOST_VISITORS", 1)
    assert asyncio.run(scenario()) == (503, 101)
