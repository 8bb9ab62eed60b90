"""A visitor's progress in every lesson begun. Scenes store it, so its form never changes.

It spells out its titles and answers, and so reads the same where a lesson is missing or edited.
"""

import sys
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from . import checks

LONGEST_NOTE = 1000
LONGEST_LABEL = 5000
MOST_ENTRIES = 1000


@dataclass(frozen=True)
class Response:
    """What a student did in one step."""

    question: str = ""
    answer: str = ""
    right: bool = False
    hints: int = 0
    #: Whether Show me was pressed before the task was done.
    helped: bool = False
    done: bool = False
    #: The readings when the task was done, by name.
    figures: Mapping[str, float] = field(default_factory=dict)
    note: str = ""


@dataclass(frozen=True)
class Progress:
    title: str
    #: The title of the step in hand, or "" at the end.
    at: str
    #: By the steps' titles.
    steps: Mapping[str, Response] = field(default_factory=dict)

    def response(self, title: str) -> Response:
        return self.steps.get(title, Response())


@dataclass(frozen=True)
class Verdict:
    """How the desk now stands against the step in hand. It is worked out, and never stored."""

    #: For each check: whether it holds, and its reading if that is a number.
    checks: tuple[tuple[bool, float | None], ...] = ()
    #: Whether the step's data has been changed or replaced.
    strayed: bool = False
    #: Whether the task has been done on this desk, so that the next step can build on it.
    solved: bool = False
    #: Whether the response's figures still follow the desk, as they do until the step is left.
    following: bool = False


@dataclass(frozen=True)
class Course:
    lessons: Mapping[str, Progress] = field(default_factory=dict)
    #: The lesson that last laid the desk, and whether its card is open.
    current: str = ""
    open: bool = False
    verdict: Verdict = Verdict()
    #: A new object each time that a scene brings progress. It is never stored.
    origin: object = None

    def with_progress(self, progress: Progress) -> "Course":
        return replace(self, lessons={**self.lessons, self.current: progress})

    def with_response(self, title: str, response: Response) -> "Course":
        progress = self.lessons[self.current]
        return self.with_progress(replace(progress, steps={**progress.steps, title: response}))

    def joined(self, found: "Course") -> "Course":
        """With the progress that a scene brings. Answers stay in lessons to which it has none."""
        lessons = dict(self.lessons)
        for name, progress in found.lessons.items():
            own = lessons.get(name, progress)
            lessons[name] = replace(progress, steps=progress.steps or own.steps)
        progress = lessons.get(found.current, Progress("", ""))
        verdict = Verdict(solved=progress.response(progress.at).done)
        return replace(found, lessons=lessons, verdict=verdict, origin=object())

    def encode(self) -> dict[str, Any] | None:
        if not self.lessons:
            return None
        lessons = {
            name: {
                "title": progress.title,
                "at": progress.at,
                "steps": {
                    title: {key: value for key, value in asdict(response).items() if value}
                    for title, response in progress.steps.items()
                },
            }
            for name, progress in self.lessons.items()
        }
        return {"current": self.current, "open": self.open, "progress": lessons}

    def encode_unanswered(self) -> dict[str, Any] | None:
        """Only the open lesson and its step, for a link that others will work from."""
        if not self.open:
            return None
        place = replace(self.lessons[self.current], steps={})
        return replace(self, lessons={self.current: place}).encode()

    @classmethod
    def decode(cls, stored: object) -> "Course":
        entry = checks.mapping(stored, "“lessons”")
        lessons = {name: _progress(value) for name, value in _table(entry, "progress").items()}
        current = _label(entry, "current")
        if current and current not in lessons:
            raise ValueError("The open lesson has no progress.")
        is_open = checks.flag(entry.get("open", False), "“open”")
        return cls(lessons, current, is_open and bool(current))


def _label(entry: Mapping[str, Any], key: str, longest: int = LONGEST_LABEL) -> str:
    return checks.text(entry.get(key, ""), f"“{key}”", longest)


def _table(entry: Mapping[str, Any], key: str) -> dict[str, Any]:
    table = checks.mapping(entry.get(key, {}), f"“{key}”")
    checks.listing(list(table), f"“{key}”", MOST_ENTRIES)
    return {checks.text(name, "A name", LONGEST_LABEL): value for name, value in table.items()}


def _progress(stored: object) -> Progress:
    entry = checks.mapping(stored, "A lesson")
    steps = {title: _response(value) for title, value in _table(entry, "steps").items()}
    return Progress(_label(entry, "title"), _label(entry, "at"), steps)


def _response(stored: object) -> Response:
    entry = checks.mapping(stored, "A step")
    right, helped, done = (
        checks.flag(entry.get(key, False), f"“{key}”") for key in ("right", "helped", "done")
    )
    figures = {
        name: checks.number(value, "A figure", -sys.float_info.max, sys.float_info.max)
        for name, value in _table(entry, "figures").items()
    }
    return Response(
        question=_label(entry, "question"),
        answer=_label(entry, "answer"),
        right=right,
        hints=checks.whole(entry.get("hints", 0), "“hints”", 0, MOST_ENTRIES),
        helped=helped,
        done=done,
        figures=figures,
        note=_label(entry, "note", LONGEST_NOTE),
    )
