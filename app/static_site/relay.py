"""Runs in a site's worker, where it does a Bokeh server's job: it relays a document's patches."""

import json
from collections.abc import Callable
from pathlib import Path

from bokeh.core.json_encoder import serialize_json
from bokeh.core.serialization import Serialized, Serializer
from bokeh.document import Document
from bokeh.document.events import DocumentChangedEvent, DocumentPatchedEvent

from pcasom.app.applet import add_applet
from pcasom.app.lessons import Library

#: Holds the lecturer's folder of lessons or one lesson's file, if there is either.
LESSONS = Path("/lessons")
#: Takes a patch as JSON, and the blocks of bytes to which it refers, by their ids.
Send = Callable[[str, dict[str, bytes]], None]


class Relay:
    def __init__(self, send: Send) -> None:
        self._send, self._document, self._greeted = send, Document(), False
        library = Library.load(next(LESSONS.glob("*"), None))
        self.visit = add_applet(self._document, library).visit
        self.document_json = json.dumps(self._document.to_json(deferred=False))
        self._document.on_change(self._changed)

    def receive(self, patch: str) -> None:
        self._document.apply_json_patch(json.loads(patch), setter=self)  # type: ignore[arg-type]
        self._greeted |= self.visit.has_mail

    def check(self) -> None:
        """Fail if the visit has given up, so that the page starts afresh with the work it kept."""
        if self._greeted and self.visit.state is None and not self.visit.has_mail:
            raise RuntimeError("The applet has lost its state.")

    def _changed(self, event: DocumentChangedEvent) -> None:
        setter: object = event.setter
        if setter is self or not isinstance(event, DocumentPatchedEvent):
            return
        models = self._document.models
        serializer = Serializer(references=models.synced_references)
        events = serializer.encode([event])
        patch = serialize_json(Serialized({"events": events}, serializer.buffers))
        models.flush_synced(lambda model: not serializer.has_ref(model))
        self._send(patch, {block.id: block.to_bytes() for block in serializer.buffers})
