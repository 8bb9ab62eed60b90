"""A lecturer's files: what opens, and how each mistake is reported."""

import re
from pathlib import Path

import pytest

from pcasom.app.lessons import Library
from pcasom.app.lessons.__main__ import main
from pcasom.app.lessons.commands import COMMANDS
from pcasom.app.lessons.gauges import GAUGES
from pcasom.app.lessons.outline import KEYWORDS
from pcasom.app.lessons.rehearsal import rehearse
from pcasom.app.state import links
from pcasom.app.views import VIEWS
from tests.app.lessons.helpers import BUILT_IN, FIXTURES, HEAD, library_of, opened

MANUAL = (Path(__file__).parents[3] / "docs" / "lessons.md").read_text(encoding="utf-8")
VERSION_1 = (FIXTURES / "version-1" / "2 Week two.md").read_text(encoding="utf-8")
TASK = "@task Do it.\n@show learn\n@set data ring\n"

MISTAKES = [
    ("", 1, "begins with the line"),
    ("\n# Title", 2, "begins with the line"),
    ("@format pcasom lesson 2\n# T\n## S\nx", 1, "Update pcasom"),
    ("@format pcasom lesson 1\nHello", 2, "title comes next"),
    ("@format pcasom lesson 1\n# Title\nText", 2, "1 to 40 steps"),
    ("@format pcasom lesson 1\n# Title\n@set clear", 3, "Begin a step first"),
    ("@format pcasom lesson 1\n# T\n{points = 1}\n## S\nx", 2, "not in the summary"),
    (HEAD, 3, "has no text"),
    (HEAD + "x\n## Step\ny", 5, "Two steps"),
    (HEAD + "x\n### Deeper", 5, "each heading is a step's"),
    (HEAD + "x" * 5001, 4, "5,000 characters"),
    (HEAD + "@chek points > 1: x", 4, "Did you mean “@check”"),
    (HEAD + "@explain a\n@explain b", 5, "one @explain"),
    (HEAD + "x\n@set", 5, "on the same line"),
    (HEAD + "x\n@set lern", 5, "Did you mean “learn”"),
    (HEAD + "x\n@set save_points", 5, "is not a command"),
    (HEAD + "x\n@set data ring method som", 5, "with ; between"),
    (HEAD + "x\n@set data spirl", 5, "Did you mean “spiral”"),
    (HEAD + "x\n@set clear\n@set learn", 6, "no points"),
    (HEAD + "x\n@set data ring; method som; option radius -1", 5, "radius"),
    (HEAD + "x\n@set data ring; method oja; option rate 0,5", 5, "is not a number"),
    (HEAD + "x\n@set data ring; method oja; option rate 0,500", 5, "is not a number"),
    (HEAD + "x\n@set data ring; option rate 1", 5, "not an option of PCA"),
    (HEAD + "x\n@set data ring; nodes 5", 5, "no number of nodes"),
    (HEAD + "x\n@set data ring; method som; nodes 1.5", 5, "whole number"),
    (HEAD + "x\n@set data ring; method som; nodes 99999999", 5, "Nodes"),
    (HEAD + "x\n@set data ring; aim 1 2", 5, "one angle"),
    (HEAD + "x\n@set clear; erase 1 1", 5, "no points"),
    (HEAD + "x\n@set add 1 2 3", 5, "two numbers"),
    (HEAD + "x\n@set ellipse 300 100 90", 5, "does not fit"),
    (HEAD + "x\n@set scene https://example.org/", 5, "not a scene link"),
    (HEAD + "x\n@set scene #scene=eNqr", 5, "cut off"),
    (HEAD + "- [x] a", 4, "must follow a @predict"),
    (HEAD + "@predict Q\n- [x] a", 3, "at least two choices"),
    (HEAD + "@predict Q\n- [ ] a\n- [ ] b", 3, "right choice"),
    (HEAD + "@predict Q\n- [x] a\n- b", 6, "takes one line"),
    (HEAD + "@task Do it.\n@show learn", 3, "has no @check"),
    (HEAD + "@task Do it.\n@check points > 1: x", 3, "has no @show"),
    (HEAD + TASK + "@check pca.learnt", 7, "Say what the student must do"),
    (HEAD + TASK + "@check som.fuv < 5%: x", 7, "Did you mean “som.fvu”"),
    (HEAD + TASK + "@check som.fvu < 5: x", 7, "write 5%"),
    (HEAD + TASK + "@check som.fvu: x", 7, "Write a condition like"),
    (HEAD + TASK + "@check 1 < points < 5: x", 7, "Write a condition like"),
    (HEAD + TASK + "@check data > ring: x", 7, "by = or !="),
    (HEAD + TASK + "@check points > tab: x", 7, "not a number"),
    (HEAD + TASK + "@check points > 1 ± 1: x", 7, "take a ±"),
    (HEAD + TASK + "@check points > points@1: x", 7, "Only a @claim"),
    (HEAD + "x\n@claim points = points@2", 5, "no step 2"),
    (HEAD + "x\n@claim len(points) > 1", 5, "is not a reading"),
    (HEAD + "a\nb {points}", 5, "give the value too"),
    (HEAD + "@explain {data}", 4, "cannot be a figure"),
    (HEAD + "@explain {points\n}", 4, "on one line"),
    (HEAD + "a\n<b>bold</b>", 5, "cannot hold HTML"),
    (HEAD + "a\n![x](https://example.org/x.png)", 5, "cannot hold images"),
    (HEAD + "a\n[x](javascript:alert(1))", 5, "must begin with https"),
    (HEAD + "a\n<data:text/html,x>", 5, "must begin with https"),
    (HEAD + "[two\nlines](file:///notes)", 4, "must begin with https"),
]


@pytest.mark.parametrize(("text", "line", "advice"), MISTAKES, ids=lambda v: str(v)[-30:])
def test_a_mistake_is_reported_with_its_file_and_line(tmp_path, text, line, advice):
    with pytest.raises(ValueError, match=re.escape(advice)) as refusal:
        library_of(tmp_path, text)
    assert str(refusal.value).startswith(f"{tmp_path / 'own.md'}, line {line}: ")


def test_a_version_1_lesson_opens_and_plays_beside_the_built_in_ones():
    lessons = Library.load(FIXTURES / "version-1").lessons
    assert list(lessons) == ["week-two", *BUILT_IN]
    assert rehearse(lessons["week-two"]) == []
    assert len(lessons["week-two"].steps) == 6


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace("@set ", "@Set:\u00a0").replace("- [x]", "* [X]"),
    ],
)
def test_an_editor_may_save_it_its_own_way(tmp_path, resave):
    path = tmp_path / "own.md"
    plain = library_of(tmp_path, VERSION_1).lessons["own"]
    path.write_bytes(resave(VERSION_1).encode())
    assert Library.load(tmp_path).lessons["own"] == plain


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 4), ("utf-16", 1)])
def test_another_encoding_is_refused_with_the_cure(tmp_path, encoding, line):
    (tmp_path / "own.md").write_bytes((HEAD + "45°").encode(encoding))
    with pytest.raises(ValueError, match=rf"own\.md, line {line}: .* Save it as UTF-8"):
        Library.load(tmp_path)


def test_files_give_the_names_and_the_order(tmp_path):
    for name in ("10-last.md", "2 Week Two.MD", "notepad.md.txt", "2025.md"):
        (tmp_path / name).write_text(HEAD + "x")
    for name in ("README.md", "._notepad.md", "_draft.md", "data.csv"):
        (tmp_path / name).write_text("not a lesson")
    assert list(Library.load(tmp_path).lessons)[:5] == [
        *("week-two", "last", "2025", "notepad"),
        "first-pca",
    ]


def test_a_folder_that_cannot_serve_is_refused(tmp_path):
    with pytest.raises(ValueError, match="absent: No such file"):
        Library.load(tmp_path / "absent")
    with pytest.raises(ValueError, match="has no lessons"):
        Library.load(tmp_path)
    with pytest.raises(ValueError, match=r"spiral\.md: .* belongs to a built-in lesson"):
        library_of(tmp_path, HEAD + "x", "spiral.md")
    with pytest.raises(ValueError, match="at most 500 kB"):
        library_of(tmp_path, HEAD + "x\n" * 250_000, "spiral.md")


def test_text_stays_text_and_links_leave_the_applet_alone(tmp_path):
    text = HEAD.replace("Title", "<i x=1>") + "<svg onload=x> if a<b [site](https://example.org)"
    card = VIEWS["lesson"].html(opened("own", library_of(tmp_path, text)))
    assert "&lt;i x=1&gt;" in card
    assert "&lt;svg onload=x&gt; if a&lt;b" in card
    assert '<a href="https://example.org" target="_blank" rel="noopener noreferrer">' in card


def test_a_scene_link_does_not_bring_its_authors_progress(tmp_path):
    link = (FIXTURES / "handed-in.txt").read_text().strip()
    assert links.from_fragment(link.partition("#")[2])["lessons"]["progress"]
    state = opened("own", library_of(tmp_path, f"{HEAD}x\n@set scene {link}"))
    assert list(state.course.lessons) == ["own"]
    assert state.scene.source == "penguins"


def test_the_command_line_reports_wrong_figures_claims_and_tasks(tmp_path, capsys):
    lines = [
        "@set data pearson",
        "There are {points = 11} of 12.",
        "@task Do it.",
        "@check points > 5: Many",
        "@show learn",
        "@explain {som.fvu}",
        "@claim pca.fvu > 1%",
    ]
    library_of(tmp_path, HEAD + "\n".join(lines))
    assert main([str(tmp_path)]) == 1
    assert capsys.readouterr().out.replace(f"{tmp_path / 'own.md'}, ", "").splitlines() == [
        "line 5: Nothing checks the number 12.",
        "line 5: The text gives 11, but points is 10.",
        "line 7: The checks hold before the student has done anything.",
        "line 9: The text gives a figure, but som.fvu has no value.",
        "line 10: “pca.fvu > 1%” does not hold: pca.fvu is 0.840269%.",
        "own: “Title” has mistakes.",
    ]


def test_the_manuals_example_plays_and_fails_as_it_says(tmp_path, capsys, monkeypatch):
    example, mistake, _ = re.findall(r"```(?:markdown|text)\n(.*?)```", MANUAL, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    Path("my-lessons").mkdir()
    path = Path("my-lessons/ring.md")
    path.write_text(example, encoding="utf-8")
    assert main(["my-lessons"]) == 0
    assert capsys.readouterr().out == "ring: “A chain on a ring” plays to its end.\n"
    path.write_text(example.replace("@check som.fvu", "@check som.fuv"), encoding="utf-8")
    assert main(["my-lessons"]) == 1
    assert capsys.readouterr().err == mistake


def test_the_manual_lists_the_whole_vocabulary():
    def as_listed(name):
        family, _, rest = name.partition(".")
        if family == "show":
            return "show.OVERLAY"
        if re.fullmatch(r"v\d+", rest):
            return f"{family}.vN"
        return rest if family in ("pca", "som", "gsom", "neural") else name

    terms = [
        *(f"@{keyword}" for keyword in KEYWORDS),
        *(usage.replace("|", r"\|") for _, usage in COMMANDS.values()),
        *map(as_listed, GAUGES),
        *BUILT_IN,
    ]
    assert [term for term in terms if f"`{term}`" not in MANUAL] == []


@pytest.mark.parametrize(
    "line",
    [
        "check som.fvu < 10%: Learn",
        "Check: points >= 100: Draw",
        "check standardised: Standardise",
        "claim som.fuv < 1%",
        "set data ring; method som",
        "show learn",
        "show nodes 20; learn",
        "hint Type the number.",
        "task **Learn** it.",
        "explain",
        "write How would you change it?",
        "answer axis.fvu ± 1%",
        "note The answer is 4.",
    ],
)
def test_the_checker_finds_a_forgotten_sign(tmp_path, line):
    lesson = library_of(tmp_path, f"{HEAD}Text.\n{line}").lessons["own"]
    (finding,) = [finding for finding in rehearse(lesson) if finding.wrong]
    assert (finding.line, "@" + line.split()[0].lower().rstrip(":") in finding.text) == (5, True)


def test_sentences_that_begin_with_a_keyword_are_only_sentences(tmp_path):
    text = "Note: this is fine.\nexplain the rest, and\nshow data that is new.\ncheck it: twice."
    assert rehearse(library_of(tmp_path, HEAD + text).lessons["own"]) == []


def test_the_manuals_question_for_a_number_plays(tmp_path):
    step = re.findall(r"```text\n(## .*?)```", MANUAL, re.DOTALL)[0]
    assert rehearse(library_of(tmp_path, f"{HEAD}Text.\n{step}").lessons["own"]) == []
