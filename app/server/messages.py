"""Sifts what a browser sends, before Bokeh reads it.

Bokeh would build any model that a message names, and take seconds over a long list.
"""

import json
from typing import Any

from ..visit.wire import is_quick_to_read

#: Room for the largest piece that static/wire.js sends, however it is escaped.
LARGEST_MESSAGE = 4 * 2**20
LARGEST_HEADER = 1024
PLAIN_TYPES = ("event", "map", "number")


class Sieve:
    """A message comes as three frames: header, metadata and content."""

    def __init__(self) -> None:
        self._frames: list[str] = []
        self._expected = "PULL-DOC-REQ"

    def take(self, frame: str | bytes) -> list[str]:
        """The frames to pass on, once a message is whole. ValueError where no page sends it."""
        is_content = len(self._frames) == 2
        if not isinstance(frame, str) or (len(frame) > LARGEST_HEADER and not is_content):
            raise ValueError("A frame is out of place.")
        if not is_content:
            self._frames.append(frame)
            return []
        header, self._frames = self._frames[0], []
        try:
            content = self._wanted(json.loads(header), frame)
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise ValueError("A message cannot be read.") from error
        return [header, "{}", content] if content else []

    def _wanted(self, header: Any, content: str) -> str:
        """The page asks once for its document. After that, only its scripts' events count."""
        kind, self._expected = self._expected, "PATCH-DOC"
        if header["msgtype"] != kind or "num_buffers" in header:
            raise ValueError("It is out of turn.")
        if kind != "PATCH-DOC":
            return "{}"
        if not is_quick_to_read(content):
            raise ValueError("It has too many parts.")
        events = json.loads(content, object_hook=_plain)["events"]
        sent = [event for event in events if event["kind"] == "MessageSent"]
        if len(sent) == len(events):
            return content
        return json.dumps({"events": sent}) if sent else ""


def _plain(encoded: dict[str, Any]) -> dict[str, Any]:
    if encoded.get("type", "map") not in PLAIN_TYPES:
        raise ValueError("It holds more than plain values.")
    return encoded
