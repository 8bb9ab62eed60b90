"""One class's SQLite file, which all of a server's processes open."""

import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from . import codes, folders

FILE = "class.sqlite"
#: `news` counts every change, and `orders` those that students' pages must hear of.
SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE class (news, orders, activity, revealed, paused, closed, allowance);
INSERT INTO class VALUES (1, 1, 1, 0, 0, 0, 5);
CREATE TABLE activities (number INTEGER PRIMARY KEY, kind, body);
INSERT INTO activities VALUES (1, 'desk', '{}');
CREATE TABLE students (
    number INTEGER PRIMARY KEY, seat UNIQUE, name DEFAULT '', removed DEFAULT 0
);
CREATE TABLE answers (activity, student, answer, PRIMARY KEY (activity, student));
CREATE TABLE points (
    number INTEGER PRIMARY KEY, student, click, x, y, news,
    withdrawn DEFAULT 0, off_desk DEFAULT 0, UNIQUE (student, click)
);
CREATE INDEX points_by_news ON points (news);
"""


def create(code: str, key: str) -> None:
    try:
        folder = folders.make(code)
        with closing(sqlite3.connect(folder / FILE)) as connection:
            connection.executescript(SCHEMA)
        (folder / folders.KEY_FILE).write_text(codes.digest(key))
    except FileExistsError:
        return  # the page has asked before
    except (OSError, sqlite3.OperationalError) as fault:
        raise ValueError("A class needs a temporary folder that the server can write.") from fault


class Database:
    """The threads of one process share it."""

    def __init__(self, folder: Path) -> None:
        self.code, self._folder = folder.name, folder
        self._key = (folder / folders.KEY_FILE).read_text()
        self._lock = threading.RLock()
        self._connection = sqlite3.connect(
            f"{(folder / FILE).as_uri()}?mode=rw",
            uri=True,
            isolation_level=None,
            check_same_thread=False,
        )
        # A stopped process still loses nothing. Only a power cut could, with the last moments.
        self._connection.execute("PRAGMA synchronous = NORMAL")

    @property
    def is_running(self) -> bool:
        return folders.is_running(self._folder)

    def is_led_by(self, key: str) -> bool:
        return secrets.compare_digest(self._key, codes.digest(key))

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def changing(self, *, for_students: bool = False) -> Iterator[int]:
        """All or nothing, with no other process between. Gives the change's number."""
        with self._lock, self._connection:
            self.run("BEGIN IMMEDIATE")
            self.run("UPDATE class SET news = news + 1, orders = orders + ?", for_students)
            yield self.run("SELECT news FROM class")[0][0]

    def end(self) -> None:
        with self.changing():  # for a system that will not delete a file while it is open
            for table in ("students", "answers", "points"):
                self.run(f"DELETE FROM {table}")
        folders.remove(self._folder)
