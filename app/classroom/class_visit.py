"""A visit that can lead a class or join one."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from ..lessons import Library
from ..state import State, checks
from ..visit import Visit
from ..visit.visit import refusals_shown
from . import codes, database, one_desk, register
from .actions.setting import prepare_desk
from .actions.taking_part import class_stroke, receive_scene
from .activities import HIDDEN, LayALine, OneDesk
from .class_state import ENDED, ClassState, Lecturer, Part, Student, Ticket

#: The message by which the bell gives a visit a turn.
NEWS = {"news": True}
PHONE_REGIONS = ("classroom", "class_cloud", "class_marks", "status", "dialog")
UNKNOWN = "No class has that code. It may have ended: check the address."


class ClassVisit(Visit):
    state: ClassState | None

    def __init__(self, library: Library, room_address: Callable[[], str] = str) -> None:
        super().__init__(library)
        self._room_address = room_address
        #: One connection is one student, however often it says hello.
        self._seat = ""

    @property
    def part(self) -> Part | None:
        state = self.state
        return state.part if state else None

    def _new_state(self) -> ClassState:
        return ClassState(self._library)

    def _join_class(self, asked: dict[str, Any]) -> None:
        assert self.state
        state, code = self.state, checks.text(asked.get("code", ""), "A class's code", 100)
        state.spare_ticket, ticket = _ticket(asked.get("spare")), _ticket(asked.get("leads"))
        if ticket:
            _lead(state, ticket, self._room_address())
        elif code:
            found = register.find(code)
            if found is None:
                raise ValueError(UNKNOWN)
            self._seat = self._seat or checks.text(asked.get("seat"), "A seat", 100)
            received = checks.whole(asked.get("received", 0), "The scene received", 0, 2**53)
            state.part = Student(found, self._seat, received)
        self._keep_up()

    def _receive(self, message: dict[str, Any]) -> None:
        if message == NEWS and self.state:
            with refusals_shown(self.state):
                self._keep_up()
        else:
            super()._receive(message)

    def _act(self, state: State, verb: object, arguments: dict[str, Any]) -> None:
        if verb == "stroke" and "activity" in arguments:  # static/classroom.js adds that
            verb = class_stroke.__name__
        self._read_class()
        before = state.scene.data.points
        try:
            super()._act(state, verb, arguments)
        finally:
            if isinstance(self.part, Lecturer) and state.scene.data.points is not before:
                one_desk.note_edit(state, self.part, before)
        self._keep_up()

    def _read_class(self) -> None:
        if self.state is None or (part := self.state.part) is None:
            return
        if part.register.is_running:
            earlier = part.orders.orders
            part.read()
            if isinstance(part, Student) and part.orders.orders != earlier:
                self.state.notice = None  # "The class is paused" must not outlast the pause
        else:
            self.state.part = self.state.ticket = None
            self.state.say(ENDED)

    def _keep_up(self) -> None:
        self._read_class()
        state, part = self.state, self.part
        if state and isinstance(part, Lecturer):
            one_desk.take_in(state, part)
        elif state and isinstance(part, Student):
            if part.explores and part.received != part.orders.activity:
                self._act(state, receive_scene.__name__, {})  # as an action, it meets the budget
            elif not part.explores:
                state.dialog = ""

    def _regions(self) -> Iterable[str]:
        """A phone shows little of the page, which is rendered whole until it first acts."""
        part = self.part
        if isinstance(part, Student) and not part.explores and self._acknowledged:
            self._owes_html = False
            return PHONE_REGIONS
        return super()._regions()

    def _amended(self, update: dict[str, Any]) -> dict[str, Any]:
        assert self.state
        state, part, mode = self.state, self.part, update["mode"]
        update["class"] = {
            "leads": state.ticket and state.ticket._asdict(),
            "spare": state.spare_ticket and state.spare_ticket._asdict(),
            "received": part.received if isinstance(part, Student) else 0,
        }
        if isinstance(part, Student) and not part.explores:
            stroke = _stroke(part)
            mode |= {"flags": ["in-class"], "tool": "none" if stroke is None else "nodes"}
            mode |= {"pointing": False, "classStroke": stroke or {}}
        return update


def _stroke(student: Student) -> dict[str, int] | None:
    """What a stroke on the student's desk adds to its arguments, if one can be made."""
    orders = student.orders
    if student.takes_part and not orders.paused and orders.revealed == HIDDEN:
        if isinstance(student.activity, OneDesk):
            return {}
        if isinstance(student.activity, LayALine):
            return {"activity": orders.activity}
    return None


def _ticket(sent: object) -> Ticket | None:
    if sent is None:
        return None
    parts = checks.mapping(sent, "A class's ticket")
    code, key = (checks.text(parts.get(name), "A class's ticket", 100) for name in ("code", "key"))
    return Ticket(code, key, bool(parts.get("opening")))


def _lead(state: ClassState, ticket: Ticket, room_address: str) -> None:
    if ticket.opening and codes.is_code(ticket.code):
        database.create(ticket.code, ticket.key)
    found = register.find(ticket.code)
    if found is None or not found.is_led_by(ticket.key):
        if state.spare_ticket and state.spare_ticket.code == ticket.code:
            state.spare_ticket = None
        raise ValueError(ENDED)
    state.ticket = state.spare_ticket = ticket._replace(opening=False)
    state.part = Lecturer(found, room_address=room_address)
    if ticket.opening:
        state.param.update(dialog="class", side_panel=True)  # or a projector hides the card
        with suppress(ValueError):  # an open lesson keeps its desk, and the card says so
            prepare_desk(state)
