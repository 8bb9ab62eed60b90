"""A visitor's state on a server, with their part in a class."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..lessons import LessonState
from .activities import Activity, SentScene
from .register import Entry, Orders, Register

ENDED = "The class has ended."


class Ticket(NamedTuple):
    """What makes a page the lecturer's. With `opening`, the class has yet to be made."""

    code: str
    key: str
    opening: bool = False


@dataclass
class Part:
    register: Register
    #: As last read. All that one reply shows is of this one moment.
    orders: Orders = field(init=False)
    activity: Activity = field(init=False)

    def __post_init__(self) -> None:
        self.read()

    def read(self) -> None:
        self.orders = self.register.orders()
        self.activity = self.register.activity(self.orders.activity)

    def is_behind(self, orders: Orders) -> bool:
        """Whether anything that this page shows has changed since it was read."""
        raise NotImplementedError


@dataclass
class Lecturer(Part):
    #: The address for students, where the lecturer's own works only on the server's machine.
    room_address: str = ""
    #: The kind of activity whose controls are on view.
    panel: str = ""
    #: The last change of the class's points that the desk has taken in.
    taken: int = 0
    #: Whether the desk is busy restoring a history, and has yet to take them in.
    delayed: bool = False
    #: The student whose points or line stand out.
    singled: int | None = None
    roll_open: bool = False
    names_shown: bool = False
    entries: list[Entry] = field(init=False)

    def read(self) -> None:
        super().read()
        self.entries = self.register.entries(self.orders.activity)
        self.panel = self.panel or self.activity.kind

    def is_behind(self, orders: Orders) -> bool:
        return self.delayed or orders.news != self.orders.news

    @property
    def present(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.removed]

    @property
    def answers(self) -> list[str]:
        return [entry.answer for entry in self.present if entry.answer is not None]


@dataclass
class Student(Part):
    seat: str
    #: The activity whose scene this page has been given.
    received: int = 0
    #: None while the class takes no newcomers.
    entry: Entry | None = None

    def read(self) -> None:
        super().read()
        number = self.entry.number if self.entry else self.register.enrol(self.seat)
        entries = self.register.entries(self.orders.activity, number) if number else []
        self.entry = next(iter(entries), None)

    def is_behind(self, orders: Orders) -> bool:
        return orders.orders != self.orders.orders

    @property
    def takes_part(self) -> bool:
        return self.entry is not None and not self.entry.removed

    @property
    def explores(self) -> bool:
        """Whether the page shows the whole applet."""
        return self.takes_part and isinstance(self.activity, SentScene)


class ClassState(LessonState):
    part: Lecturer | Student | None = None
    #: The ticket that this tab is to hold, and that of the last class which this browser led.
    ticket: Ticket | None = None
    spare_ticket: Ticket | None = None

    def lecturer(self) -> Lecturer:
        if not isinstance(self.part, Lecturer):
            raise ValueError("Only the lecturer's page can do that, while its class runs.")
        return self.part

    def student(self) -> tuple[Student, Entry]:
        part = self.part
        if not (isinstance(part, Student) and part.entry and part.takes_part):
            raise ValueError(ENDED if part is None else "You are not in this class.")
        return part, part.entry
