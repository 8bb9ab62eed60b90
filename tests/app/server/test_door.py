"""A hall arrives at once on a simulated Windows, whose event loop dies past 512 sockets."""

import asyncio
import os
import resource

import pytest

from pcasom.app.server import door
from tests.app.server.client import PATIENCE_SECONDS, Client
from tests.app.server.web import answers
from tests.browser.servers import Server

WINDOWS = """
import asyncio, os, selectors, sys
from pcasom.app import cli
from pcasom.app.server import door

class Capped(selectors.DefaultSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 512:
            os._exit(3)
        return super().select(timeout)

selectors.DefaultSelector = Capped
door.MOST_SOCKETS = {most}
cli.main(sys.argv[1:])
"""
STUDENTS, CONNECTIONS = 100, 6

pytestmark = pytest.mark.slow


def on_windows(folder, most):
    (folder / "windows.py").write_text(WINDOWS.format(most=most))

    class Windows(Server):
        def command(self):
            return ["windows", *super().command()[1:]]

    paths = [str(folder), os.environ.get("PYTHONPATH", "")]
    return Windows(env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)})


async def hall(server):
    """Every browser has opened its connections before the first of them asks for anything."""

    async def fetch(reader, writer):
        writer.write(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        head = await reader.readuntil(b"\r\n\r\n")
        writer.close()
        return head.split()[1], b"Connection: close" in head

    async with asyncio.timeout(PATIENCE_SECONDS):
        lines = [
            await asyncio.open_connection("127.0.0.1", server.port)
            for _ in range(STUDENTS * CONNECTIONS)
        ]
        statuses = await asyncio.gather(*(fetch(*line) for line in lines))
        student = await Client.visit(server.url)
        await student.do("stroke", path=[[100, 100]])
    return statuses, student.kept_points


@pytest.fixture(autouse=True)
def many_files():
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))


def test_everyone_is_served_within_the_cap(tmp_path):
    with on_windows(tmp_path, door.WINDOWS_SOCKETS) as server:
        assert asyncio.run(hall(server)) == ([(b"200", True)] * STUDENTS * CONNECTIONS, 10)
        assert answers(server.port)


def test_the_simulated_cap_kills_a_server_with_no_door(tmp_path):
    with on_windows(tmp_path, None) as server:
        with pytest.raises((OSError, EOFError)):
            asyncio.run(hall(server))
        assert server.process.wait() == 3
