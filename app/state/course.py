"""A visitor's progress in every lesson, and the part of it that a scene carries."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from . import checks
from .progress import Progress, Response
from .progress_format import decode_progress, encode_progress, label, table

LONGEST_STUDENT = 100


def student_key(student: str) -> str:
    """The same for one name or ID, whatever its capitals and spaces."""
    return "".join(unicodedata.normalize("NFKC", student).casefold().split())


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

    @property
    def all_hold(self) -> bool:
        return all(holds for holds, _ in self.checks)


@dataclass(frozen=True)
class Course:
    lessons: Mapping[str, Progress] = field(default_factory=dict)
    #: The lesson that last laid the desk, and whether its card is open.
    current: str = ""
    open: bool = False
    #: A name or ID.
    student: str = ""
    verdict: Verdict = Verdict()
    #: The visitor's own course, while the answers on view are those of a link or a file.
    set_aside: "Course | None" = None

    @property
    def borrowed(self) -> bool:
        return self.set_aside is not None

    @property
    def own(self) -> "Course":
        return self.set_aside or self

    @property
    def begun(self) -> dict[str, Progress]:
        return {name: progress for name, progress in self.lessons.items() if progress.begun}

    def with_progress(self, progress: Progress) -> "Course":
        return replace(self, lessons={**self.lessons, self.current: progress})

    def with_response(self, title: str, response: Response) -> "Course":
        return self.with_progress(self.lessons[self.current].with_response(title, response))

    def joined(self, found: "Course") -> "Course":
        """The visitor's own course, with the answers of `found` too, and at its place."""
        lessons = dict(self.own.lessons)
        for name, progress in found.lessons.items():
            lessons[name] = replace(lessons.get(name, progress).merged(progress), at=progress.at)
        student = self.own.student or found.student
        return Course(lessons, found.current, found.open, student)._as_left()

    def showing(self, found: "Course", *, trusted: bool) -> "Course":
        """Answers that come with a scene may be anybody's, so they are only shown.

        A `trusted` scene is the work that this browser kept, which says whose they are.
        """
        if found.borrowed if trusted else found.begun:
            aside = replace(self.own, current="", open=False)
            return replace(found, set_aside=aside)._as_left()
        return self.joined(replace(found, student=""))

    def _as_left(self) -> "Course":
        """A scene's desk counts as solved if its step was done."""
        progress = self.lessons.get(self.current)
        solved = progress is not None and progress.response(progress.at).done
        return replace(self, verdict=Verdict(solved=solved))

    def encode_whole(self) -> dict[str, Any]:
        """For a hand-in."""
        progress = {name: encode_progress(each) for name, each in self.lessons.items()}
        entry = {"current": self.current, "open": self.open, "progress": progress}
        return entry | {"student": self.student} if self.student else entry

    def encode(self) -> dict[str, Any] | None:
        """For a scene: the desk's own lesson. The browser keeps the others apart."""
        if self.borrowed:
            return self.encode_whole() | {"borrowed": True}
        return self._only(self.lessons[self.current]) if self.current else None

    def encode_unanswered(self) -> dict[str, Any] | None:
        """Only the open lesson and its step, for a link that others will work from."""
        if not self.open:
            return None
        progress = self.lessons[self.current]
        return self._only(Progress(progress.title, progress.at))

    def _only(self, progress: Progress) -> dict[str, Any]:
        return Course({self.current: progress}, self.current, self.open).encode_whole()

    @classmethod
    def decode(cls, stored: object) -> "Course":
        entry = checks.mapping(stored, "“lessons”")
        lessons = {name: decode_progress(each) for name, each in table(entry, "progress").items()}
        current, student = label(entry, "current"), label(entry, "student", LONGEST_STUDENT)
        if current and current not in lessons:
            raise ValueError("The open lesson has no progress.")
        is_open, lent = (checks.flag(entry.get(k, False), f"“{k}”") for k in ("open", "borrowed"))
        aside = cls() if lent else None
        return cls(lessons, current, is_open and bool(current), student, set_aside=aside)
