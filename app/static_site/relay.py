"""Runs in a site's worker, where it passes messages between the page and its visit."""

import json.scanner
from pathlib import Path

from pcasom.app.lessons import Library
from pcasom.app.visit import Visit, wire

#: Holds the lecturer's folder of lessons or one lesson's file, if there is either.
LESSONS = Path("/lessons")

# On deeply nested JSON the C parser overflows the browser's stack, which kills Python.
# The parser written in Python raises RecursionError, as the C one does on a server.
_decoder = vars(json)["_default_decoder"]
_decoder.scan_once = vars(json.scanner)["py_make_scanner"](_decoder)

visit = Visit(Library.load(next(LESSONS.glob("*"), None)))
_joiner = wire.Joiner()


def hear(piece: object) -> None:
    visit.post(_joiner.take(piece))
