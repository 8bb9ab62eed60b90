"""A relay on loopback that lags and fails as a hall's Wi-Fi does."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import suppress
from urllib.parse import urlsplit


class FaultyLine(socketserver.ThreadingTCPServer):
    """Its `url` reaches the one given, `delay` seconds late each way. It is a context manager."""

    daemon_threads = True
    request_queue_size = 64
    #: Bytes a second, each way on each connection.
    rate = float("inf")

    def __init__(self, url, host="127.0.0.1", delay=0):
        super().__init__((host, 0), None)
        far = urlsplit(url)
        self.url = far._replace(netloc=f"{host}:{self.server_address[1]}").geturl()
        self._port, self._delay, self._down = far.port, delay, False
        self._ends, self._muted = set(), set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def cut(self):
        """Close every connection, and refuse new ones until `mend`."""
        self._down = True
        for pair in list(self._ends):
            for end in pair:
                _shut(end)

    def mend(self):
        self._down = False

    def swallow(self, answers_only=False):
        """The present connections stay open, but nothing more gets through them."""
        for page, server in list(self._ends):
            self._muted |= {server} if answers_only else {page, server}

    def finish_request(self, page, _):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as server:
            self._ends.add((page, server))
            if not self._down:
                answers = threading.Thread(target=self._carry, args=[server, page], daemon=True)
                answers.start()
                self._carry(page, server)
                answers.join()
            self._ends.remove((page, server))

    def _carry(self, source, target):
        parcels = queue.SimpleQueue()

        def collect():
            with suppress(OSError):
                while data := source.recv(2**16):
                    parcels.put((time.monotonic() + self._delay, data))
            parcels.put(None)

        threading.Thread(target=collect, daemon=True).start()
        with suppress(OSError):
            for due, data in iter(parcels.get, None):
                time.sleep(max(due - time.monotonic(), 0) + len(data) / self.rate)
                if source not in self._muted:
                    target.sendall(data)
        if source not in self._muted:
            _shut(target)

    def __exit__(self, *_):
        self.shutdown()
        self.cut()
        self.server_close()


def _shut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
