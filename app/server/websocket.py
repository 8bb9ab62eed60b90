"""Panel's websocket, with the guards that a server open to a whole hall needs."""

import asyncio
import logging
import time
from typing import Any, ClassVar

from bokeh.protocol.message import Message
from bokeh.util.token import generate_jwt_token, generate_session_id
from panel.io.server import WSHandler
from tornado.web import HTTPError

from ..visit import Visit
from . import guard
from .door import MOST_VISITORS
from .memory import Sweeper
from .messages import Sieve

log = logging.getLogger(__name__)

#: Past this many unanswered characters, nothing more is read until the inbox is empty.
INBOX_SIZE = 2**20
INBOX_CHECK_SECONDS = 0.02
#: A page whose message takes longer than this to read waits as long again, four times over.
SLOW_READ_SECONDS, SLOW_READ_PENALTY = 0.005, 4
GOING_AWAY, POLICY_VIOLATION = 1001, 1008
FOREIGN = (
    "Refused a socket from %r to %r. If that page is this applet, "
    "make the proxy send the visitor's host and port as X-Forwarded-Host."
)


class PageSocket(WSHandler):
    #: This process's open sockets, by the ids of their sessions.
    open_sockets: ClassVar[dict[str, "PageSocket"]] = {}
    sweeper: ClassVar[Sweeper] = Sweeper()
    visit: Visit | None = None

    def initialize(self, *arguments: Any, **named: Any) -> None:
        self._session_id, self._sieve = generate_session_id(), Sieve()
        self._unanswered = 0

    async def prepare(self) -> None:
        guard.admit(self)
        if len(self.open_sockets) >= MOST_VISITORS:
            raise HTTPError(503, "A worker holds %d visitors at most", MOST_VISITORS)
        await super().prepare()  # type: ignore[no-untyped-call]

    def check_origin(self, origin: str) -> bool:
        same = guard.is_same_origin(origin, self.request.headers)
        if not same:
            log.warning(FOREIGN, origin, guard.asked_host(self.request.headers))
        return same

    def select_subprotocol(self, subprotocols: list[str]) -> str | None:
        """The browser's token is set aside, so that nobody can name another's session."""
        token = generate_jwt_token(self._session_id)
        return super().select_subprotocol(["bokeh", token]) if "bokeh" in subprotocols else None

    def open(self, *arguments: str, **named: str) -> None:
        # A reply is several frames, and the system would hold the later ones back for 40 ms.
        self.set_nodelay(True)
        self.open_sockets[self._session_id] = self
        super().open()  # type: ignore[no-untyped-call]

    def on_close(self) -> None:
        self.open_sockets.pop(self._session_id, None)
        self.sweeper.soon()
        super().on_close()

    async def on_message(self, fragment: str | bytes) -> None:
        """Tornado reads no more from this socket until this returns."""
        began = time.thread_time()
        try:
            frames = self._sieve.take(fragment)
        except ValueError as error:
            if self.is_open:
                log.warning("Closed the socket of %s: %s", self.request.remote_ip, error)
            return self.close(POLICY_VIOLATION, str(error))
        if (spent := time.thread_time() - began) > SLOW_READ_SECONDS:
            await asyncio.sleep(SLOW_READ_PENALTY * spent)
        if not (frames and self.is_open):
            return None
        self._unanswered = len(fragment) + self._unanswered * self._has_mail
        for frame in frames:
            await super().on_message(frame)
        while True:
            await asyncio.sleep(INBOX_CHECK_SECONDS if self._unanswered > INBOX_SIZE else 0)
            if self._unanswered <= INBOX_SIZE or not self._has_mail:
                return None

    async def send_message(self, message: Message[Any]) -> None:
        """Nothing in the page waits for Bokeh's OK, which would double the frames sent."""
        if message.msgtype != "OK" and self.is_open:
            await super().send_message(message)

    @property
    def is_open(self) -> bool:
        return self.ws_connection is not None and not self.ws_connection.is_closing()

    @property
    def _has_mail(self) -> bool:
        return self.is_open and self.visit is not None and self.visit.has_mail


def send_all_away() -> None:
    for socket in list(PageSocket.open_sockets.values()):
        socket.close(GOING_AWAY, "The server is stopping.")
