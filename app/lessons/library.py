"""The lessons on offer: the built-in ones, and those in a lecturer's folder."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from .lesson import Lesson, LessonError
from .reader import read_lesson
from .staging import try_commands

BUILT_IN = Path(__file__).parent / "builtin"
SUFFIXES = (".md", ".txt")
MAX_LESSON_BYTES = 500_000
LONGEST_NAME = 100


@dataclass(frozen=True)
class Library:
    #: By name, in the order of the Lessons dialog.
    lessons: Mapping[str, Lesson]

    @classmethod
    def load(cls, folder: Path | None = None) -> "Library":
        """Raises a ValueError that names the file and the line of the first mistake."""
        lessons = {lesson.name: lesson for lesson in _built_in()}
        if folder is None:
            return cls(lessons)
        own: dict[str, Lesson] = {}
        for lesson in read_lessons(folder):
            if other := (lessons | own).get(lesson.name):
                holder = other.file if other.name in own else "a built-in lesson"
                raise LessonError(
                    f"{lesson.file}: The name “{lesson.name}” belongs to {holder}. Rename the file."
                )
            try_commands(lesson)
            own[lesson.name] = lesson
        return cls(own | lessons)

    def after(self, lesson: Lesson) -> Lesson | None:
        """The next in the suggested order."""
        pairs = pairwise(self.lessons.values())
        return next((then for first, then in pairs if first is lesson), None)


@cache
def _built_in() -> tuple[Lesson, ...]:
    return tuple(read_lessons(BUILT_IN))


def read_lessons(place: Path) -> Iterator[Lesson]:
    """The lessons of a folder, by the numbers that begin their names, or that of one file."""
    try:
        paths = (
            [place] if place.is_file() else sorted(filter(_is_lesson, place.iterdir()), key=_rank)
        )
        if not paths:
            raise LessonError(f"{place}: This folder has no lessons. They end in .md or .txt.")
        yield from map(_read, paths)
    except OSError as fault:
        raise LessonError(f"{fault.filename}: {fault.strerror}.") from fault


def _is_lesson(path: Path) -> bool:
    """Editors leave hidden copies beside a file."""
    aside = path.name.startswith((".", "_", "~")) or path.stem.lower() == "readme"
    return path.suffix.lower() in SUFFIXES and not aside and path.is_file()


def _rank(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.name)
    return float(number[0] if number else "inf"), path.name


def _read(path: Path) -> Lesson:
    stem = re.sub(r"^\d+[-_. ]+(?=\w)", "", path.stem.lower().removesuffix(".md"))
    name = "-".join(re.findall(r"\w+", stem))
    if not 0 < len(name) <= LONGEST_NAME:
        raise LessonError(f"{path}: A lesson's name needs 1 to {LONGEST_NAME} letters or digits.")
    if path.stat().st_size > MAX_LESSON_BYTES:
        raise LessonError(f"{path}: A lesson holds at most {MAX_LESSON_BYTES // 1000} kB.")
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as fault:
        line = fault.object.count(b"\n", 0, fault.start) + 1
        raise LessonError(f"{path}, line {line}: This is not UTF-8. Save it as UTF-8.") from fault
    return read_lesson(text, name, str(path))
