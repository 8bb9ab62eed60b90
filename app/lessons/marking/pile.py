"""The hand-ins that a lecturer has dropped. They live in this visit's memory and nowhere else."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...state import links, scene_format
from ...state.course import Course, student_key
from .senders import Sender
from .unpacking import NO_HAND_IN, Spent, Unpacker

MOST_HAND_INS = 2000
MOST_BYTES = 64_000_000
MOST_RESPONSES = 200_000
MOST_LESSONS = 100
MOST_COMPARED = 10  # hand-ins under one name, with each of which a new one is compared
NOT_SENT = "It is too large, or a folder. Unzip or open it, and drop the hand-ins in it."
FULL = (
    f"Marking holds {MOST_HAND_INS:,} hand-ins and {MOST_BYTES // 10**6} MB of unpacked files, so "
    "reading stopped here. Save the gradebook, press Clear, and mark the rest."
)


@dataclass(frozen=True, eq=False)
class HandIn:
    sender: Sender
    course: Course
    #: The whole scene, compressed, for showing the student's desk.
    packed: bytes

    @classmethod
    def read(cls, sender: Sender, text: bytes) -> "HandIn":
        """Only its answers are checked now, and its desk when the lecturer asks for that."""
        document = links.from_text(text)
        if not isinstance(document, dict) or document.get("format") != scene_format.FORMAT:
            raise ValueError(NO_HAND_IN)
        stored = document.get("lessons")
        try:
            course = Course() if stored is None else Course.decode(stored)
        except ValueError as fault:
            raise ValueError(f"Its answers are damaged. {fault}") from fault
        if not course.begun:
            raise ValueError("It holds no answers. It may be from Share, and not from Hand in.")
        return cls(sender, course, zlib.compress(text, 1))

    @property
    def name(self) -> str:
        return self.course.student or self.sender.name or self.sender.source

    @property
    def identity(self) -> str:
        """Equal for one student's hand-ins. A course site's number is surer than a typed name."""
        named = student_key(self.course.student or self.sender.name)
        return f"number {self.sender.number}" if self.sender.number else named and f"name {named}"

    @property
    def document(self) -> object:
        return links.from_text(zlib.decompress(self.packed))

    @cached_property
    def response_count(self) -> int:
        return sum(1 + len(a.steps) for p in self.course.lessons.values() for a in p.attempts)

    def covers(self, other: "HandIn") -> bool:
        """Whether it has all of the other's answers, as a later hand-in of one student has."""
        mine = self.course.lessons
        return all(
            name in mine and mine[name].merged(progress).attempts == mine[name].attempts
            for name, progress in other.course.begun.items()
        )


@dataclass(frozen=True)
class Problem:
    sender: Sender
    text: str


@dataclass(frozen=True, eq=False)
class Pile:
    #: In the order of their names.
    rows: tuple[HandIn, ...] = ()
    #: What was dropped and is not among the rows.
    problems: tuple[Problem, ...] = ()
    unpacked_bytes: int = 0

    def with_files(self, files: Iterable[tuple[str, bytes | str | None]]) -> "Pile":
        sorter, unpacker = _Sorter(self.rows), Unpacker(MOST_BYTES - self.unpacked_bytes)
        for name, content in files:
            sender = Sender.of_file(name)
            if content is None:
                sorter.take(sender, ValueError(NOT_SENT))
                continue
            try:
                for sender, scene in unpacker.scenes(sender, content):  # noqa: B020
                    sorter.take(sender, scene)
            except Spent:
                sorter.problems.append(Problem(sender, FULL))
                break
        rows = sorted(sorter.rows, key=lambda row: row.name.casefold())
        problems = list(dict.fromkeys([*self.problems, *sorter.problems]))[-MOST_HAND_INS:]
        spent = MOST_BYTES - unpacker.allowance
        return replace(self, rows=tuple(rows), problems=tuple(problems), unpacked_bytes=spent)

    @cached_property
    def lesson_titles(self) -> dict[str, str]:
        """By name, the most often handed in first."""
        counts = Counter(name for row in self.rows for name in row.course.begun)
        titles = {name: p.title for row in self.rows for name, p in row.course.begun.items()}
        return {name: titles[name] or name for name, _ in counts.most_common(MOST_LESSONS)}

    @cached_property
    def warnings(self) -> dict[HandIn, list[str]]:
        """What the lecturer should look into, for the rows that have any."""
        students = Counter(row.identity for row in self.rows if row.identity)
        files = Counter(row.packed for row in self.rows)
        senders = defaultdict(set)
        for row in self.rows:
            senders[student_key(row.course.student)].add(row.identity)
        found = {}
        for row in self.rows:
            typed = student_key(row.course.student)
            doubts = {
                "Several hand-ins with different answers": students[row.identity] > 1,
                "The same file as another's": files[row.packed] > 1,
                "The same name or ID as another's": typed and len(senders[typed]) > 1,
                **{f"Answered on the data of {other}": True for other in _other_data(row.course)},
            }
            if any(doubts.values()):
                found[row] = [doubt for doubt, holds in doubts.items() if holds]
        return found


def _other_data(course: Course) -> list[str]:
    attempts = (attempt for progress in course.lessons.values() for attempt in progress.attempts)
    used = {response.data_of for attempt in attempts for response in attempt.steps.values()}
    return sorted(
        name for name in used if name and student_key(name) != student_key(course.student)
    )


class _Sorter:
    """Takes in hand-ins one by one. A repeat gives way to the one that has all its answers."""

    def __init__(self, rows: Sequence[HandIn]) -> None:
        self.problems: list[Problem] = []
        self._groups: dict[str | bytes, list[HandIn]] = defaultdict(list)
        for row in rows:
            self._groups[row.identity or row.packed].append(row)
        self._count = len(rows)
        self._responses = sum(row.response_count for row in rows)

    @property
    def rows(self) -> list[HandIn]:
        return [row for group in self._groups.values() for row in group]

    def take(self, sender: Sender, scene: bytes | ValueError) -> None:
        try:
            if isinstance(scene, ValueError):
                raise scene
            self._add(HandIn.read(sender, scene))
        except ValueError as fault:
            self.problems.append(Problem(sender, str(fault)))

    def _add(self, new: HandIn) -> None:
        self._responses += new.response_count
        if self._count == MOST_HAND_INS or self._responses > MOST_RESPONSES:
            raise Spent
        group = self._groups[new.identity or new.packed]
        for index, old in enumerate(group[:MOST_COMPARED]):
            # Two students who give no name can send the same answers, but not as one file.
            same_sender = new.identity or new.sender == old.sender
            if same_sender and (old.covers(new) or new.covers(old)):
                kept, repeat = (old, new) if old.covers(new) else (new, old)
                group[index] = kept
                text = f"A repeat: {kept.sender.source} has all its answers, and is used."
                self.problems.append(Problem(repeat.sender, text))
                return
        group.append(new)
        self._count += 1
