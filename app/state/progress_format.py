"""The stored form of a lesson's progress, as docs/marking.md describes it."""

import sys
from collections.abc import Mapping
from typing import Any

from . import checks
from .progress import Attempt, Progress, Response

LONGEST_NOTE = 1000
LONGEST_LABEL = 5000
MOST_ENTRIES = 1000
MOST_ATTEMPTS = 100
MOST_EDITS = 10**9

Entry = Mapping[str, Any]


def encode_progress(progress: Progress) -> dict[str, Any]:
    *earlier, last = map(_encode_attempt, progress.attempts)
    entry = {"title": progress.title, "at": progress.at, **last}
    return entry | {"earlier": earlier} if earlier else entry


def _encode_attempt(attempt: Attempt) -> dict[str, Any]:
    steps = {
        title: {key: value for key, value in vars(response).items() if value}
        for title, response in attempt.steps.items()
    }
    return {"steps": steps, "attempt": attempt.number} if attempt.number > 1 else {"steps": steps}


def decode_progress(stored: object) -> Progress:
    entry = checks.mapping(stored, "A lesson")
    earlier = checks.listing(entry.get("earlier", []), "“earlier”", MOST_ATTEMPTS)
    attempts = (_attempt(checks.mapping(each, "An attempt")) for each in (*earlier, entry))
    return Progress(label(entry, "title"), label(entry, "at"), tuple(attempts))


def label(entry: Entry, key: str, longest: int = LONGEST_LABEL) -> str:
    return checks.text(entry.get(key, ""), f"“{key}”", longest)


def table(entry: Entry, key: str) -> dict[str, Any]:
    found = checks.mapping(entry.get(key, {}), f"“{key}”")
    checks.listing(list(found), f"“{key}”", MOST_ENTRIES)
    return {checks.text(name, "A name", LONGEST_LABEL): value for name, value in found.items()}


def _attempt(entry: Entry) -> Attempt:
    steps = {title: _response(value) for title, value in table(entry, "steps").items()}
    return Attempt(checks.whole(entry.get("attempt", 1), "“attempt”", 1, MOST_ATTEMPTS), steps)


def _response(stored: object) -> Response:
    entry = checks.mapping(stored, "A step")
    right, helped, done = (
        checks.flag(entry.get(key, False), f"“{key}”") for key in ("right", "helped", "done")
    )
    figures = {
        name: checks.number(value, "A figure", -sys.float_info.max, sys.float_info.max)
        for name, value in table(entry, "figures").items()
    }
    return Response(
        question=label(entry, "question"),
        answer=label(entry, "answer"),
        right=right,
        expected=label(entry, "expected"),
        data_of=label(entry, "data_of"),
        hints=checks.whole(entry.get("hints", 0), "“hints”", 0, MOST_ENTRIES),
        helped=helped,
        done=done,
        figures=figures,
        note=label(entry, "note", LONGEST_NOTE),
        edits=checks.whole(entry.get("edits", 0), "“edits”", 0, MOST_EDITS),
    )
