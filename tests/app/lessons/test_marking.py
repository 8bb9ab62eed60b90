"""Marking: what a lecturer drops, and the table, the desks and the gradebook that come of it."""

import base64
import csv
import io
import json
import re
import textwrap
import zipfile
from functools import cache
from urllib.parse import quote

import numpy as np
import pytest

from pcasom.app.lessons.marking import pile
from pcasom.app.state import links
from tests.app.helpers import FakePage, click, fragment_in, text_of
from tests.app.lessons.helpers import FIXTURES, handed_in

FIRST, LAST = "In grams", "Find the culprit"
OLD_LINK = (FIXTURES / "handed-in.txt").read_text().strip()


def student(choice, note=""):
    page = FakePage("lesson=units").act("predict", step=FIRST, choice=choice)
    page.act("go_to_step", index=4).act("predict", step=LAST, choice=2)
    return page.act("write_note", step=LAST, value=note)


def link_of(page, name):
    return f"https://example.test/pca/#{handed_in(page, name)}"


@cache
def link(name, choice=2, note=""):
    return link_of(student(choice, note), name)


def file(name, choice=2, note=""):
    return links.unpacked(link(name, choice, note).partition("#")[2])


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def dropped(files, page=None):
    entries = [
        {"name": name, "content": base64.b64encode(data).decode()} for name, data in files.items()
    ]
    return (page or FakePage()).act("open_marking").act("bring_hand_ins", files=entries)


def saved(page, what="marks"):
    text = page.act("save_marking", what=what).update["download"]["text"]
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def names(page):
    return [row.name for row in page.state.pile.rows]


def problems(page):
    return {problem.sender.source: problem.text for problem in page.state.pile.problems}


def test_the_table_and_the_gradebook_give_first_answers_attempts_and_help():
    bo = student(0).act("give_hint", step=LAST).act("show_me", step=LAST).act("restart_lesson")
    bo.act("predict", step=FIRST, choice=2).act("learn")
    bo.act("open_lesson", name="radius").act("predict", step="No neighbours", choice=1)
    page = dropped({"b.txt": link_of(bo, "Bo").encode(), "a.json": file("Ada")})

    table = text_of(page.state, "dialog")
    assert "In grams 1 of 2 right" in table
    assert "Ada 2 of 5 ✓ Along mass not done" in table
    assert "Bo 1 of 5 2 attempts ✗ Along flipper length 2 attempts not done" in table
    assert "✓ Next to nothing 1 hint, shown" in table
    assert "Ada Not begun Bo 1 of 4" in text_of(
        page.act("mark_lesson", value="radius").state, "dialog"
    )

    marks = [[value for key, value in row.items() if ":" in key] for row in saved(page)]
    assert marks == [list("220001") + [""] * 6, list("122112110001")]
    steps = [
        (r["attempt"], r["answer"], r["right"])
        for r in saved(page, "answers")
        if r["step"] == FIRST
    ]
    assert steps == [
        ("1", "Along mass", "1"),
        ("1", "Along flipper length", "0"),
        ("2", "Along mass", "1"),
    ]


def test_each_questions_answers_stand_side_by_side():
    files = {f"{n}.json": file(n, c, f"{n} asks") for n, c in {"Ada": 2, "Bo": 0, "Cy": 2}.items()}
    text = text_of(dropped(files).act("turn_marking_page", page="answers").state, "dialog")
    assert "✓ Along mass 2 Ada Cy ✗ Along flipper length 1 Bo" in text
    assert "ask its author? Ada Ada asks Bo Bo asks Cy Cy asks" in text


def test_a_desk_is_one_click_away_and_leaves_the_lecturers_own_work():
    page = FakePage("lesson=radius").act("predict", step="No neighbours", choice=1)
    own = dict(page.answers)
    dropped({"a.json": file("Ada"), "old.txt": OLD_LINK.encode()}, page).act("show_hand_in", row=0)
    assert (page.state.scene.source, page.state.dialog) == ("anscombe-3", "")
    assert "Handed in by Ada Back to marking" in text_of(page.state, "lesson")
    assert "4 of 5 steps done" in text_of(page.act("show_hand_in", row=1).state, "lesson")
    assert page.act("undo").act("undo").state.scene.source == "arc"
    assert page.answers == own


def web_page(address):
    return (
        f'<!DOCTYPE html><html><body><p>Here: <a href="{address}">{address}</a></p></body></html>'
    )


def test_moodles_zip_with_and_without_folders():
    word = zipped(
        {
            "[Content_Types].xml": "<x/>",
            "word/a.xml": web_page(link("4")),
            "word/b.rels": web_page(link("4")),
        }
    )
    members = {
        "Ada Løvelace_101_assignsubmission_file/": b"",
        "Ada Løvelace_101_assignsubmission_file/hand-in-1.pcasom.json": file("1"),
        "Bo de_Vries_102_assignsubmission_onlinetext_/onlinetext.html": web_page(link("2")),
        "Cy Young_103_assignsubmission_file_work.zip": zipped(
            {"w/h.json": file("3"), "w/p.png": b"\x89PNG"}
        ),
        "Di Fox_104_assignsubmission_file/answers.docx": word,
        "Ed Old_105_assignsubmission_onlinetext/onlinetext.html": web_page(OLD_LINK),
        "__MACOSX/._hand-in.json": b"\0\5",
    }
    page = dropped({"course.zip": zipped(members)})
    assert problems(page) == {}
    assert [tuple(row.values())[:3] for row in saved(page)] == [
        ("1", "Ada Løvelace", "101"),
        ("2", "Bo de_Vries", "102"),
        ("3", "Cy Young", "103"),
        ("4", "Di Fox", "104"),
        ("Ed Old", "Ed Old", "105"),
    ]


@pytest.mark.parametrize("pack", [lambda members: {"submissions.zip": zipped(members)}, dict])
def test_canvass_zip_packed_or_not(pack):
    refresh = (
        f'<html><meta http-equiv="Refresh" content="0; url={link("3")}" />{web_page(link("3"))}'
    )
    members = {
        "lovelaceada_101_9001_hand-in-1.pcasom.json": file("1"),
        "vriesbo_LATE_102_text.html": web_page(link("2")).encode(),
        "youngcy_103_link.html": refresh.encode(),
    }
    page = dropped(pack(members))
    assert problems(page) == {}
    assert [row["course site number"] for row in saved(page)] == ["101", "102", "103"]


def wrapped(address):
    return "\r\n".join(textwrap.wrap(address, 76, break_on_hyphens=False))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "layout",
    [
        "{0}\nZoë Old\t{1}\n",
        'link,name\r\n{0},Ada\r\n"{1}",Zoë Old\r\n',
        'name;link\r\n"Ada";"{0}"\r\n"Zoë Old";"{1}"\r\n',
        "<{0}>.\n\nZoë Old: ({1})",
    ],
)
def test_a_list_of_links_as_people_save_it(layout, encoding):
    page = dropped({"list.txt": layout.format(link("Ada"), OLD_LINK).encode(encoding)})
    assert (names(page), problems(page)) == (["Ada", "Zoë Old"], {})


@pytest.mark.parametrize("signature", ["", "A", "Al", "Ada", "Adam"])
def test_links_that_mail_has_wrapped_or_rewritten(signature):
    rewritten = f"https://filter.example/?url={quote(link('Bo'), safe='')}&data=05"
    text = f"<{wrapped(link('Ada'))}\r\n{signature}\r\n{rewritten}\n{wrapped(link('Cy'))}>"
    page = FakePage().act("paste_hand_ins", value=text)
    assert (names(page), problems(page)) == (["Ada", "Bo", "Cy"], {})


def test_damaged_ones_are_named_and_the_rest_are_read():
    whole = zipped({"x.json": file("X")})
    shared = "http://e.test/#" + fragment_in(student(0).state, "share")
    faults = {
        "cut.json": (file("Cut")[:200], "cut off"),
        "other.json": (b'{"cells": []}', "no hand-in"),
        "essay.pdf": (b"%PDF-1.7 a scene", "no hand-in"),
        "empty.txt": (b"", "no hand-in"),
        "cut.zip": (whole[:100], "zip is cut off"),
        "wrong.json": (file("W").replace(b'"right":true', b'"right":7'), "answers are damaged"),
    }
    files = {name: data for name, (data, _) in faults.items()}
    files["list.txt"] = f"{link('Ada')[:300]}\n\n{link('Bo')}\n{shared}".encode()
    files["odd.zip"] = zipped({"y.json": file("Y")}, zipfile.ZIP_BZIP2)
    files["flipped.zip"] = whole[:60] + bytes([whole[60] ^ 255]) + whole[61:]
    page = dropped({**files, "good.json": file("Cy")})
    expected = {name: words for name, (_, words) in faults.items()}
    expected |= {"list.txt, line 1": "cut off", "list.txt, line 4": "from Share"}
    expected |= {"y.json": "oddly packed", "x.json": "damaged"}
    assert names(page) == ["Bo", "Cy"]
    assert problems(page).keys() == expected.keys()
    for source, words in expected.items():
        assert words in problems(page)[source]
        assert source in text_of(page.state, "dialog")


@pytest.mark.parametrize("order", [1, -1])
def test_of_one_students_two_hand_ins_the_fuller_is_used(order):
    page = student(0)
    early = link_of(page, "Ada Byron")
    late = link_of(page.act("restart_lesson").act("predict", step=FIRST, choice=2), "ada  byron")
    files = [("early.txt", early.encode()), ("late.txt", late.encode())][::order]
    page = dropped(dict(files[1:]), dropped(dict(files[:1])))
    assert [row["units: attempts"] for row in saved(page)] == ["2"]
    assert "A repeat: late.txt" in problems(page)["early.txt, line 1"]


def test_clashing_and_copied_hand_ins_all_stay_and_are_named():
    page = dropped(
        {
            "a1.json": file("Ada", 0),
            "a2.json": file("Ada", 2),
            "Bo B_1_assignsubmission_file_h.json": file("Bo"),
            "Cy C_2_assignsubmission_file_h.json": file("Bo"),
            "di.json": file("Di"),
        }
    )
    copied = "The same file as another's; The same name or ID as another's"
    clash = "Several hand-ins with different answers"
    assert [row["warnings"] for row in saved(page)] == [clash, clash, copied, copied, ""]
    assert "4 hand-ins to look into" in text_of(page.state, "dialog")


def test_dropping_the_same_files_again_adds_no_row():
    files = {"a.json": file("Ada"), "old.txt": OLD_LINK.encode()}
    assert names(dropped(files, dropped(files))) == ["Ada", "old.txt, line 1"]
    assert names(dropped(files).act("clear_hand_ins")) == []


def test_names_and_answers_stay_text():
    page = dropped(
        {"<img src=x>.json": file("=1+<img src=x>", 2, "@SUM(<img src=x>)"), "<img>": b""}
    )
    for view in ("table", "answers"):
        assert "<img" not in page.act("turn_marking_page", page=view).regions["dialog"]
    assert "<img" not in page.act("show_hand_in", row=0).regions["lesson"]
    cells = [
        cell for what in ("marks", "answers") for row in saved(page, what) for cell in row.values()
    ]
    assert any("SUM" in cell for cell in cells)
    assert [cell for cell in cells if re.match("[=@]", cell)] == []


@pytest.mark.slow
def test_a_zip_that_unpacks_to_too_much_is_stopped_and_what_was_read_stays():
    members = {"a.json": file("Ada")} | {f"{n}.bin": bytes(9_000_000) for n in range(9)}
    page = dropped({"huge.zip": zipped(members | {"z.json": file("Zed")})})
    assert names(page) == ["Ada"]
    assert pile.FULL in problems(page).values()


def test_a_file_that_the_page_cannot_send_is_named():
    page = FakePage().act("open_marking")
    page.act("bring_hand_ins", files=[{"name": "huge.zip", "content": None}])
    assert "huge.zip : It is too large" in text_of(page.state, "dialog")


def test_too_many_hand_ins_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(pile, "MOST_HAND_INS", 2)
    page = dropped({f"{name}.json": file(name) for name in ("Ada", "Bo", "Cy")})
    assert (names(page), problems(page)) == (["Ada", "Bo"], {"Cy.json": pile.FULL})


@pytest.mark.parametrize("seed", range(4))
def test_a_zip_damaged_anywhere_is_read_or_named(seed):
    rng, whole = np.random.RandomState(seed), zipped({"a.json": file("Ada"), "b.txt": link("Bo")})
    for _ in range(150):
        damaged = np.frombuffer(whole, np.uint8).copy()
        places = rng.choice([*range(4, 40), *range(len(whole) - 130, len(whole))], 3)
        damaged[places] = rng.randint(256, size=3)
        found = pile.Pile().with_files([("c.zip", damaged.tobytes())])
        assert found.rows or found.problems
        assert {row.name for row in found.rows} <= {"Ada", "Bo"}


def test_a_hand_in_with_a_damaged_desk_is_still_marked():
    page = student(2)
    click(page.state, (10, 10))
    document = links.from_fragment(handed_in(page, "Ada")) | {"frame": "lost"}
    page = dropped({"a.json": json.dumps(document).encode()})
    assert names(page) == ["Ada"]
    assert "damaged" in page.act("show_hand_in", row=0).state.notice.text


def test_a_damaged_link_is_listed_with_the_name_beside_it():
    page = FakePage().act("open_marking").act("paste_hand_ins", value=f"Bo {link('Bo')[:200]}")
    assert "line 1 (Bo) : This link is cut off" in text_of(page.state, "dialog")
