"""The answers that the browser keeps from day to day, as a set of texts that all its tabs share.

A text is never changed. A tab puts in a new one, under a key made from its content, and drops only
those whose answers the new one holds. So no tab can overwrite another's answers.
"""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from pcasom.datasets import MAX_FILE_BYTES

from ..state import checks, links
from ..state.course import Course
from ..state.progress_format import MOST_ENTRIES

VERSION = 2
#: A text is about one lesson or, under this name that no lesson can have, about the student.
STUDENT = ""


class Keeper:
    def __init__(self) -> None:
        #: The keys of the browser's texts, by what they are about.
        self._keys: dict[str, set[str]] = {}
        #: The course as it was last read or written.
        self._seen = Course()
        #: What is to be written although the visitor has not changed it.
        self._owed: set[str] = set()

    def read(self, texts: object, course: Course) -> Course:
        """`course` with all the answers that the browser has."""
        own, kept = course.own, Course()
        self._owed |= self._changed(own)
        self._keys = {}
        for key, found in _readable(texts):
            subjects = [*found.lessons, *[STUDENT] * bool(found.student)]
            for subject in subjects:
                self._keys.setdefault(subject, set()).add(key)
            if len(subjects) > 1:  # format 1 kept all lessons in one text
                self._owed.update(subjects)
            kept = kept.joined(found)
        self._owed.update(subject for subject, keys in self._keys.items() if len(keys) > 1)

        lessons = dict(kept.lessons)
        for name, progress in own.lessons.items():
            stored = kept.lessons.get(name, progress)
            lessons[name] = stored.merged(progress)
            if name == own.current:  # each tab stays at its own step
                lessons[name] = replace(lessons[name], at=progress.at)
            if name not in kept.lessons or lessons[name].attempts != stored.attempts:
                self._owed.add(name)
        student = own.student if STUDENT in self._owed else kept.student or own.student
        self._seen = own = replace(own, lessons=lessons, student=student)
        return replace(course, set_aside=own) if course.borrowed else own

    def writes(self, course: Course) -> dict[str, Any] | None:
        """The texts that the browser is to put in, and the keys that it is to drop."""
        own, put, drop = course.own, {}, set()
        for subject in sorted(self._owed | self._changed(own)):
            if text := _text(own, subject):
                key = hashlib.sha256(text.encode()).hexdigest()[:20]
                put[key] = text
                drop |= self._keys.get(subject, set()) - {key}
                self._keys[subject] = {key}
        self._seen, self._owed = own, set()
        return {"put": put, "drop": sorted(drop)} if put else None

    def _changed(self, own: Course) -> set[str]:
        seen = self._seen
        changed = {name for name, now in own.lessons.items() if now != seen.lessons.get(name)}
        return changed | {STUDENT} if own.student != seen.student else changed


def _text(own: Course, subject: str) -> str | None:
    """None for a lesson that has only been looked at."""
    if subject == STUDENT:
        part = Course(student=own.student)
    elif subject in own.begun:
        part = Course({subject: own.lessons[subject]})
    else:
        return None
    return links.to_text({"version": VERSION, **part.encode_whole()})


def _readable(texts: object) -> Iterator[tuple[str, Course]]:
    """A text that is damaged, or from a later release, is left alone and stops nothing."""
    for key, text in sorted(texts.items())[:MOST_ENTRIES] if isinstance(texts, dict) else ():
        with suppress(ValueError):
            found = links.from_text(checks.text(text, "Kept answers", MAX_FILE_BYTES))
            entry = checks.mapping(found, "Kept answers")
            if not isinstance(entry.get("version"), int):
                yield key, Course.decode({"progress": entry})
            elif entry["version"] == VERSION:
                yield key, Course.decode(entry)
