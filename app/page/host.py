"""Every difference between running on a server and running in the browser, under Pyodide."""

import json.scanner
import sys
from collections.abc import Callable
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bokeh.document import Document

IN_BROWSER = sys.platform == "emscripten"


def prepare() -> None:
    """Call under Pyodide, before Panel is imported."""
    # Panel wants either pandas or pyodide-http, to read from the web. The applet reads nothing.
    sys.modules["pyodide_http"] = ModuleType("pyodide_http")
    vars(sys.modules["pyodide_http"])["patch_all"] = lambda: None
    # On deeply nested JSON the C parser overflows the browser's stack, which kills Python.
    # The parser written in Python raises RecursionError, as the C one does on a server.
    decoder = vars(json)["_default_decoder"]
    decoder.scan_once = vars(json.scanner)["py_make_scanner"](decoder)


def change_document(document: "Document", change: Callable[[], None]) -> None:
    """On a server, a model may change only under its document's lock."""
    if IN_BROWSER:
        change()
    elif is_open(document):
        document.add_next_tick_callback(change)


def is_open(document: "Document") -> bool:
    """Whether a page is still connected."""
    if IN_BROWSER:
        return True
    session = getattr(document.session_context, "session", None)
    return session is not None and not session.destroyed and session.connection_count > 0
