"""Joins one view of a Panel component to its visit, as a guest of the scheduler."""

from collections.abc import Callable

from bokeh.document import Document

from ..visit import Visit, wire
from ..visit.scheduler import SCHEDULER


class Line:
    def __init__(
        self, visit: Visit, document: Document | None, deliver: Callable[[object], None]
    ) -> None:
        self.visit, self._document, self._deliver = visit, document, deliver
        self._on_server = bool(document and document.session_context)
        self._joiner = wire.Joiner()

    def hear(self, piece: object) -> None:
        if (message := self._joiner.take(piece)) is not None:
            SCHEDULER.receive(self, message)

    @property
    def can_listen(self) -> bool:
        if not self._on_server:
            return True
        session = getattr(getattr(self._document, "session_context", None), "session", None)
        return session is not None and not session.destroyed and session.connection_count > 0

    def send(self, message: object) -> None:
        for part in wire.announced(message):
            self._deliver(part)
