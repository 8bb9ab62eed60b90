"""The Panel component that joins a visit to its page."""

from pathlib import Path
from typing import Any

import panel as pn
from bokeh.document import Document
from bokeh.models import LayoutDOM
from panel.custom import JSComponent
from panel.models.esm import ESMEvent
from panel.viewable import Child

from .lessons import Library
from .page import host
from .page.plot import desk_plot
from .visit import Visit
from .visit.scheduler import SCHEDULER


class Applet(JSComponent):
    plot = Child()

    _esm = Path(__file__).parent / "static" / "bridge.js"

    def __init__(self, document: Document, library: Library) -> None:
        plot = pn.pane.Bokeh(desk_plot(), margin=0)
        super().__init__(plot=plot, sizing_mode="stretch_both", margin=0)  # type: ignore[no-untyped-call]
        self.visit, self._document = Visit(library), document

    @property
    def can_listen(self) -> bool:
        return host.is_open(self._document)

    def _handle_msg(self, data: object) -> None:
        SCHEDULER.receive(self, data)

    def send(self, message: object) -> None:
        def change() -> None:
            model: Any = self._document.roots[0]
            self._document.callbacks.send_event(ESMEvent(model=model, data=message))

        host.change_document(self._document, change)


def add_applet(document: Document, library: Library) -> Applet:
    # static/link.js reconnects by itself, and has its own banner.
    document.config.update(reconnect_session=False, notify_connection_status=False)
    page = Applet(document, library)
    page.server_doc(document, location=False)
    # Panel's own stylesheets are not needed, and some hosts would fetch them from a CDN.
    document.set_select({"type": LayoutDOM}, {"stylesheets": []})
    return page
