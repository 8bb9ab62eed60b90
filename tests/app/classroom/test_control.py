"""Who may do what, and what is kept for how long."""

import os
import stat
import time

import pytest

from pcasom.app.classroom import folders
from pcasom.app.classroom.class_state import ENDED
from pcasom.app.classroom.class_visit import UNKNOWN
from pcasom.app.state.actions import ACTIONS
from tests.app.classroom.pages import Page
from tests.app.helpers import FakePage, text_of
from tests.app.test_visit import JUNK

COMMANDS = {
    "show_class_panel": {"kind": "ask"},
    "open_class_dialog": {"name": "question"},
    "pause_class": {"value": True},
    "close_door": {"value": True},
    "show_roll": {"value": True},
    "show_names": {"value": True},
    "single_out": {"student": 1},
    "remove_student": {"student": 1, "value": True},
    "set_allowance": {"value": 9},
    "ask_class": {"question": "Why?"},
    "reveal": {"stage": 1},
    **{
        verb: {}
        for verb in (
            *("save_class", "end_class", "collect_points", "recall_points", "start_round"),
            *("ask_step", "ask_for_lines", "send_scene"),
        )
    },
}


def test_the_code_gives_none_of_the_lecturers_powers(lecturer):
    declared = {
        name
        for name, (act, *_) in ACTIONS.items()
        if act.__module__.endswith(("leading", "setting"))
    }
    assert declared == {*COMMANDS, "start_class", "lead_again"}
    code, register = lecturer.state.ticket.code, lecturer.state.part.register
    pages = [
        lecturer.student().act("load_standard", name="ring").act("lead_again"),
        Page({"leads": {"code": code, "key": "guess"}}),
        Page({"leads": {"code": code, "key": "guess", "opening": True}}),
    ]
    before = register.orders()
    for page in pages:
        for verb, arguments in COMMANDS.items():
            assert page.act(verb, **arguments).refusal, verb
            assert page.update["download"] is None
    assert register.orders() == before


@pytest.mark.parametrize("code", ["K7M2QX9FTB", "..", "", "a" * 10])
def test_other_codes_open_nothing(lecturer, code):
    page = Page({"code": code, "seat": "s"})
    assert (page.state.part, page.refusal) == (None, UNKNOWN if code else None)


def test_a_pause_and_a_closed_door(lecturer):
    ann = lecturer.student()
    lecturer.act("pause_class", value=True).act("close_door", value=True)
    late = lecturer.student()
    assert ann.reconnected().tap([1, 1]).refusal == "The class is paused."
    assert "closed to newcomers" in late.card

    lecturer.act("pause_class", value=False)
    ann.tap([2, 2])
    late.tap([3, 3])
    assert lecturer.desk == [[2, 2]]
    lecturer.act("close_door", value=False)
    assert "Student 2" in late.card


def test_one_connection_is_one_student_however_often_it_greets(lecturer):
    ann = lecturer.student()
    for number in range(5):
        FakePage.send(ann, {"hello": 2, "class": {**ann.asked, "seat": f"another {number}"}})
    assert "1 student " in lecturer.card


def test_ending_leaves_nothing_on_the_server_and_the_points_on_the_desk(lecturer):
    ann = lecturer.student().act("give_name", value="Ann").tap([1, 1])
    assert stat.S_IMODE(folders.home().stat().st_mode) == 0o700
    other_tab = lecturer.hear().reconnected()

    assert lecturer.act("end_class").desk == [[1, 1]]

    assert list(folders.home().iterdir()) == []
    assert ann.hear().state.notice.text == ENDED
    assert "in-class" not in ann.update["mode"]["flags"]
    assert other_tab.reconnected().update["class"] == {"leads": None, "spare": None, "received": 0}


def test_a_class_expires(lecturer):
    (folder,), ann = folders.home().iterdir(), lecturer.student()
    folders.sweep()
    assert ann.hear().state.part
    long_ago = time.time() - folders.LIFETIME_SECONDS - 1
    os.utime(folder / folders.KEY_FILE, (long_ago, long_ago))
    assert ann.hear().state.part is None
    folders.sweep()
    assert not folder.exists()


def test_a_folder_that_others_can_read_is_not_used():
    home = folders.home()
    home.mkdir()
    home.chmod(0o755)
    assert "not private" in Page().act("start_class").reconnected().refusal


def test_with_no_server_a_class_is_said_to_need_one():
    page = FakePage()
    page.send({"hello": 2, "class": {"code": "ABC"}})
    assert "needs a server" in page.state.notice.text
    assert "needs a server" in text_of(page.act("open_dialog", name="class").state, "dialog")


@pytest.mark.parametrize("setting", ["collect_points", "ask_class", "ask_for_lines", "send_scene"])
@pytest.mark.slow
def test_junk_is_refused_or_harmless(lecturer, setting, caplog):
    lecturer.act("load_standard", name="pearson").act(setting, **COMMANDS[setting])
    student = lecturer.student()
    verbs = [name for name, (act, _) in ACTIONS.items() if "classroom" in act.__module__]
    for page in (student, lecturer):
        for verb in sorted(verbs, key=lambda verb: verb == "end_class"):
            names = list(ACTIONS[verb][1].parameters)[1:]
            for junk in JUNK if names else [None]:
                page.act(verb, **dict.fromkeys(names, junk))
                assert page.update["ack"] == page.number
    for junk in JUNK:
        Page(dict.fromkeys(("code", "seat", "received", "leads", "spare"), junk))
        Page({"leads": dict.fromkeys(("code", "key", "opening"), junk)})
    assert not caplog.records
