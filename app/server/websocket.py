"""One page's websocket, and the visit that lives exactly as long as it does.

It speaks Bokeh's protocol to Bokeh's script. Unlike Bokeh's own server it shares no session,
sends each reply as one message, and makes a page that sends or reads too much wait for itself.
"""

import asyncio
import gc
import logging
import time
from collections.abc import Awaitable
from functools import partial
from typing import Any

from tornado.web import HTTPError
from tornado.websocket import WebSocketHandler

from ..visit import Visit
from ..visit.scheduler import SCHEDULER
from . import guard
from .document import Frames
from .handlers import Handler
from .messages import Mail, MessageError, Pull, Reader

log = logging.getLogger(__name__)

MOST_VISITORS = 500
#: Past this many unanswered characters, nothing more is read until the inbox is empty.
INBOX_SIZE = 2**20
INBOX_CHECK_SECONDS = 0.02
#: While the network has yet to take this much, the visit gets no turn and so adds no more.
OUTBOX_SIZE = 2**16
#: A page whose message takes longer than this to read waits as long again, four times over.
SLOW_READ_SECONDS, SLOW_READ_PENALTY = 0.005, 4
#: Those who have left are swept up this soon, with at most this share of the time.
SWEEP_SECONDS, SWEEP_SHARE = 3, 0.02
GOING_AWAY, POLICY_VIOLATION = 1001, 1008
FOREIGN = (
    "Refused a socket from %r to %r. If that page is this applet, "
    "make the proxy send the visitor's host and port as X-Forwarded-Host."
)


class Visitors:
    """The open sockets of one process."""

    def __init__(self) -> None:
        self.sockets: set[PageSocket] = set()
        self._sweep_due, self._sweep_cost = False, 0.0

    def leave(self, socket: "PageSocket") -> None:
        self.sockets.discard(socket)
        if not self._sweep_due:
            self._sweep_due = True
            delay = max(SWEEP_SECONDS, self._sweep_cost / SWEEP_SHARE)
            asyncio.get_running_loop().call_later(delay, self._sweep)

    def _sweep(self) -> None:
        """A state has cycles, and the collector cannot tell how large its arrays are."""
        began = time.thread_time()
        gc.collect()
        self._sweep_due, self._sweep_cost = False, time.thread_time() - began

    def send_away(self) -> None:
        for socket in list(self.sockets):
            socket.close(GOING_AWAY, "The server is stopping.")


class PageSocket(Handler, WebSocketHandler):
    def initialize(self, visitors: Visitors) -> None:
        self._visitors, self._reader = visitors, Reader()
        self.visit = Visit(self.site.library)
        self._pulled = False
        self._unanswered = self._unsent = 0

    def prepare(self) -> None:
        super().prepare()
        if len(self._visitors.sockets) >= MOST_VISITORS:
            raise HTTPError(503, "A worker holds %d visitors at most", MOST_VISITORS)

    def check_origin(self, origin: str) -> bool:
        same = guard.is_same_origin(origin, self.request.headers)
        if not same:
            log.warning(FOREIGN, origin, guard.asked_host(self.request.headers))
        return same

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        return "bokeh" if "bokeh" in subprotocols else None

    def get_compression_options(self) -> dict[str, Any]:
        return {"compression_level": 1, "mem_level": 5}

    def open(self, *_: str, **__: str) -> None:
        self.set_nodelay(True)
        self._visitors.sockets.add(self)
        self._write(self.site.document.welcome)

    def on_close(self) -> None:
        self._visitors.leave(self)

    def on_message(self, message: str | bytes) -> Awaitable[None] | None:
        """Tornado reads no more from this socket until what this returns is done."""
        began = time.thread_time()
        try:
            match self._reader.take(message):
                case None:
                    return None
                case Pull(request) if not self._pulled:
                    self._pulled = True
                    self._write(self.site.document.whole(request))
                case Mail(messages) if self._pulled:
                    self._post(messages, len(message))
                case _:
                    raise MessageError("A message is out of turn.")
        except MessageError as error:
            if self.is_open:
                log.warning("Closed the socket of %s: %s", self.request.remote_ip, error)
            self.close(POLICY_VIOLATION, str(error))
        return self._give_way(time.thread_time() - began)

    def _post(self, messages: list[object], size: int) -> None:
        self._unanswered = size + self._unanswered * self.visit.has_mail
        for message in messages:
            SCHEDULER.receive(self, message)

    async def _give_way(self, spent: float) -> None:
        await asyncio.sleep(SLOW_READ_PENALTY * spent if spent > SLOW_READ_SECONDS else 0)
        while self._unanswered > INBOX_SIZE and self.is_open and self.visit.has_mail:
            await asyncio.sleep(INBOX_CHECK_SECONDS)

    @property
    def is_open(self) -> bool:
        return self.ws_connection is not None and not self.ws_connection.is_closing()

    @property
    def can_listen(self) -> bool:
        return self.is_open and self._unsent < OUTBOX_SIZE

    def send(self, message: object) -> None:
        self._write(self.site.document.patch(message))

    def _write(self, frames: Frames) -> None:
        for frame in frames:
            if self.is_open:
                self._unsent += len(frame)
                writing = self.write_message(frame, binary=isinstance(frame, bytes))
                writing.add_done_callback(partial(self._written, len(frame)))

    def _written(self, size: int, writing: "asyncio.Future[None]") -> None:
        if not (writing.cancelled() or writing.exception()):
            lagged = not self.can_listen
            self._unsent -= size
            if lagged and self.can_listen:
                SCHEDULER.wake(self)
