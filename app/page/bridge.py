"""The applet as a whole page, whose session holds nothing but a line to its visit.

The page is drawn outside the session, so that it stays in use while a lost one is replaced.
"""

from bokeh.document import Document
from bokeh.events import Event
from panel.custom import JSComponent

from ..classroom import BELL
from ..visit import Visit
from . import shell
from .line import Line


class Bridge(JSComponent):
    _esm = shell.static_text("bridge.js")

    def __init__(self, document: Document, visit: Visit) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.line = Line(visit, document, self._send_msg)

    def _handle_msg(self, data: object) -> None:
        self.line.hear(data)

    def _server_event(self, doc: Document, event: Event) -> None:
        """Goes round Panel's busy indicator, which costs as much as answering a stroke."""
        self._handle_msg(getattr(event, "data", None))


def add_applet(document: Document, visit: Visit) -> Bridge:
    # static/link.js reconnects by itself, and has its own banner.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    bridge = Bridge(document, visit)
    bridge.server_doc(document, location=False)
    # Panel's own stylesheets are not needed, and some hosts would fetch them from a CDN.
    document.roots[0].update(stylesheets=[])
    BELL.listen(bridge.line)
    return bridge
