"""The applet's Panel document, and what is said about it in Bokeh's protocol.

It is the same for everyone, so it is built once and never changed. A visitor's regions exist only
in the patches sent to that page. A document each would cost 50 ms an arrival.
"""

import json
from typing import Any

from bokeh.core.types import ID
from bokeh.document import Document
from bokeh.document.events import DocumentPatchedEvent, MessageSentEvent
from bokeh.protocol import Protocol
from bokeh.protocol.message import Message
from panel.models.esm import ESMEvent

from ..applet import add_applet
from ..lessons import Library

Frames = list[str | bytes]


class AppletDocument:
    def __init__(self, library: Library) -> None:
        self._protocol, self._document = Protocol(), Document()
        add_applet(self._document, library)
        self._whole = self._protocol.create("PULL-DOC-REPLY", ID(""), self._document)
        self.welcome = _frames(self._protocol.create("ACK"))

    def whole(self, request: str) -> Frames:
        header = json.dumps({**self._whole.header, "reqid": request})
        return [header, *_frames(self._whole)[1:]]

    def patch(self, message: object) -> Frames:
        document = self._document
        model: Any = document.roots[0]
        events: list[DocumentPatchedEvent] = [
            MessageSentEvent(document, "bokeh_event", ESMEvent(model=model, data=message)),
        ]
        return _frames(self._protocol.create("PATCH-DOC", events))


def _frames(message: Message[Any]) -> Frames:
    frames: Frames = [message.header_json, message.metadata_json, message.content_json]
    for buffer in message.buffers:
        frames += [json.dumps(buffer.ref), buffer.to_bytes()]
    return frames
