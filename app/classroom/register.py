"""All that a class holds: its students, points, activities and answers.

Whatever a student sends can be sent again, after a lost connection, and still counts once.
"""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple
from weakref import WeakValueDictionary

from . import activities, codes, folders
from .activities import Activity
from .database import Database

MOST_STUDENTS = 1000
MOST_ACTIVITIES = 500
#: A student's clicks in one class, with those that were taken back.
MOST_CLICKS = 999
#: Times a point's number, this is added to its x, so that its place on the desk identifies it.
NUDGE = 1e-8


class Orders(NamedTuple):
    """What the lecturer has set. `news` and `orders` count changes, as in the schema."""

    news: int
    orders: int
    activity: int
    revealed: int
    paused: bool
    closed: bool
    allowance: int


class Entry(NamedTuple):
    """One student. `answer` is to the activity that was asked about."""

    number: int
    name: str
    removed: bool
    points: int
    answer: str | None


class Point(NamedTuple):
    number: int
    x: float
    y: float
    #: False once it is withdrawn, or its student is removed.
    counts: bool
    #: Whether the lecturer has erased it, or has other data on the desk.
    off_desk: bool


class Register(Database):
    _latest: tuple[int, Activity] | None = None

    def orders(self) -> Orders:
        return Orders(*self.run("SELECT * FROM class")[0])

    def order(self, **changes: int) -> None:
        with self.changing(for_students=True):
            for name, value in changes.items():
                self.run(f"UPDATE class SET {name} = ?", value)

    def activity(self, number: int) -> Activity:
        latest = self._latest
        if latest is None or latest[0] != number:
            (row,) = self.run("SELECT kind, body FROM activities WHERE number = ?", number)
            latest = self._latest = number, activities.from_text(*row)
        return latest[1]

    def set_activity(self, activity: Activity) -> None:
        with self.changing(for_students=True):
            number = self.orders().activity + 1
            if number > MOST_ACTIVITIES:
                raise ValueError(f"A class holds {MOST_ACTIVITIES} activities. Start another.")
            # Only the newest scene can be asked for, and one may be large.
            self.run("""UPDATE activities SET body = '{"document": ""}' WHERE kind = 'send'""")
            text = activities.to_text(activity)
            self.run("INSERT INTO activities VALUES (?, ?, ?)", number, activity.kind, text)
            self.run("UPDATE class SET activity = ?, revealed = 0, paused = 0", number)

    def enrol(self, seat: str) -> int | None:
        """The student's number, or None where the class takes no newcomers."""
        find = "SELECT number FROM students WHERE seat = ?", codes.digest(seat)
        if not self.run(*find) and not self.orders().closed:
            with self.changing():
                if self.run("SELECT count(*) FROM students")[0][0] < MOST_STUDENTS:
                    self.run("INSERT OR IGNORE INTO students (seat) VALUES (?)", find[1])
        return next((number for (number,) in self.run(*find)), None)

    def entries(self, activity: int, only: int | None = None) -> list[Entry]:
        rows = self.run(
            """SELECT number, name, removed,
                (SELECT count(*) FROM points WHERE student = students.number AND NOT withdrawn),
                (SELECT answer FROM answers WHERE student = students.number AND activity = ?)
            FROM students WHERE number BETWEEN ? AND ?""",
            *(activity, only or 0, only or MOST_STUDENTS),
        )
        return [Entry(*row) for row in rows]

    def rename(self, student: int, name: str) -> None:
        with self.changing():
            self.run("UPDATE students SET name = ? WHERE number = ?", name, student)

    def set_removed(self, student: int, removed: bool) -> None:
        with self.changing(for_students=True) as news:
            self.run("UPDATE students SET removed = ? WHERE number = ?", removed, student)
            self.run("UPDATE points SET news = ? WHERE student = ? AND news", news, student)

    def answer(self, activity: int, student: int, answer: str) -> None:
        with self.changing():
            self.run("INSERT OR REPLACE INTO answers VALUES (?, ?, ?)", activity, student, answer)

    def has_click(self, student: int, click: str) -> bool:
        return bool(
            self.run("SELECT 1 FROM points WHERE student = ? AND click = ?", student, click)
        )

    def add_point(self, student: int, click: str, x: float, y: float) -> None:
        with self.changing() as news:
            tally = "SELECT count(*), total(NOT withdrawn) FROM points WHERE student = ?"
            clicks, standing = self.run(tally, student)[0]
            if standing >= self.orders().allowance or clicks >= MOST_CLICKS:
                raise ValueError("You have no points left to place.")
            self.run(
                "INSERT OR IGNORE INTO points (student, click, x, y, news) VALUES (?, ?, ?, ?, ?)",
                *(student, click, round(x, 2), round(y, 2), news),
            )

    def withdraw(self, student: int, point: int) -> None:
        with self.changing() as news:
            change = "UPDATE points SET withdrawn = 1, news = ? WHERE student = ? AND number = ?"
            self.run(f"{change} AND NOT withdrawn", news, student, point)

    def close_round(self) -> None:
        """Its points become the lecturer's own: nothing adds them to a desk, or takes them off."""
        with self.changing(for_students=True):
            self.run("UPDATE points SET withdrawn = 1, news = NULL")

    def points_changed(self, after: int, until: int) -> list[Point]:
        return self._points("news > ? AND news <= ?", after, until)

    def points_of(self, student: int) -> list[Point]:
        return self._points("student = ? AND NOT withdrawn", student)

    def _points(self, condition: str, *values: int) -> list[Point]:
        rows = self.run(
            f"""SELECT points.number, x + points.number * ?, y, NOT (withdrawn OR removed), off_desk
            FROM points JOIN students ON students.number = student
            WHERE {condition} ORDER BY points.number""",
            *(NUDGE, *values),
        )
        return [Point(*row) for row in rows]

    def toggle_off_desk(self, points: Iterable[Point]) -> None:
        with self.changing():
            for point in points:
                change = "UPDATE points SET off_desk = ? WHERE number = ?"
                self.run(change, not point.off_desk, point.number)

    def count_off_desk(self) -> int:
        return sum(point.counts for point in self._points("off_desk AND NOT withdrawn"))

    def recall_points(self) -> None:
        with self.changing() as news:
            self.run("UPDATE points SET off_desk = 0, news = ? WHERE news", news)


_OPEN: WeakValueDictionary[str, Register] = WeakValueDictionary()


def find(code: str) -> Register | None:
    """The running class of that code."""
    if not (codes.is_code(code) and folders.is_running(folder := folders.home() / code)):
        return None
    try:
        return _OPEN.get(str(folder)) or _OPEN.setdefault(str(folder), Register(folder))
    except (OSError, sqlite3.OperationalError):  # it has ended this moment
        return None
