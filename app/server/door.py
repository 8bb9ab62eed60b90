"""Takes connections, and on Windows never more at once than the event loop can watch."""

import asyncio
import socket
import sys
from collections import deque
from collections.abc import Iterable
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

#: On Windows the event loop dies past 512 sockets, and each browser opens seven.
WINDOWS_SOCKETS = 500
MOST_SOCKETS = WINDOWS_SOCKETS if sys.platform == "win32" else None
#: On Windows, this leaves a hundred sockets for pages that are loading.
MOST_VISITORS = 400 if MOST_SOCKETS else 500
#: A whole hall may connect while a worker is busy.
BACKLOG = 1024
LOOK_SECONDS = 0.02


class Door(HTTPServer):
    def initialize(self, *arguments: Any, **named: Any) -> None:
        self._inside: list[IOStream] = []
        self._queue: deque[tuple[IOStream, tuple[Any, ...]]] = deque()
        named |= {
            "max_body_size": 1024,  # all that a page sends goes through its websocket
            "idle_connection_timeout": 5 if MOST_SOCKETS else 15,
        }
        super().initialize(*arguments, **named)

    def add_sockets(self, sockets: Iterable[socket.socket]) -> None:
        for listener in sockets:
            listener.listen(BACKLOG)
            super().add_sockets([listener])

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if not MOST_SOCKETS:
            return super().handle_stream(stream, address)
        self._queue.append((stream, address))
        if len(self._queue) == 1:
            self._let_in(MOST_SOCKETS)
        return None

    def _let_in(self, most: int) -> None:
        """The loop does not watch a connection until it is read, so the rest can wait here."""
        self._inside = [stream for stream in self._inside if not stream.closed()]
        while self._queue and len(self._inside) < most:
            stream, address = self._queue.popleft()
            self._inside.append(stream)
            super().handle_stream(stream, address)
        if self._queue:
            asyncio.get_running_loop().call_later(LOOK_SECONDS, self._let_in, most)
