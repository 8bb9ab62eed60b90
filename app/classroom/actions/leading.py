"""Starting, controlling and ending a class."""

from ...state import checks
from ...state.actions.registry import action
from ...state.signals import Download
from .. import codes, results
from ..activities import KINDS
from ..class_state import ENDED, ClassState, Ticket
from ..register import MOST_STUDENTS


@action
def start_class(state: ClassState) -> None:
    """The page comes back with its ticket, as a proxy may send that code to another replica."""
    if state.part is None and state.ticket is None:
        state.ticket = Ticket(codes.new_code(), codes.new_key(), opening=True)


@action
def lead_again(state: ClassState) -> None:
    state.ticket, state.dialog = state.ticket or state.spare_ticket, ""


@action
def show_class_panel(state: ClassState, kind: object) -> None:
    state.lecturer().panel = checks.choice(kind, "The activity", KINDS)


@action
def open_class_dialog(state: ClassState, name: object) -> None:
    state.lecturer()
    state.dialog = checks.choice(name, "The dialog", ("question", "end_class"))


@action
def pause_class(state: ClassState, value: object) -> None:
    state.lecturer().register.order(paused=checks.flag(value, "Pause"))


@action
def close_door(state: ClassState, value: object) -> None:
    state.lecturer().register.order(closed=checks.flag(value, "The door"))


@action
def show_roll(state: ClassState, value: object) -> None:
    lecturer = state.lecturer()
    lecturer.roll_open = checks.flag(value, "The list")
    lecturer.singled, lecturer.names_shown = None, False


@action
def show_names(state: ClassState, value: object) -> None:
    state.lecturer().names_shown = checks.flag(value, "Show names")


@action
def single_out(state: ClassState, student: object = None) -> None:
    state.lecturer().singled = None if student is None else _number(student)


@action
def remove_student(state: ClassState, student: object, value: object) -> None:
    state.lecturer().register.set_removed(_number(student), checks.flag(value, "Remove"))


def _number(student: object) -> int:
    return checks.whole(student, "The student", 1, MOST_STUDENTS)


@action
def save_class(state: ClassState) -> None:
    state.download = Download.of("class.csv", results.table(state.lecturer()))


@action
def end_class(state: ClassState) -> None:
    state.lecturer().register.end()
    state.part = state.ticket = state.spare_ticket = None
    state.dialog = ""
    state.say(f"{ENDED} Its points stay on your desk.")
