"""Questions, lines and sent scenes."""

import csv
import io
import json

import numpy as np
import pytest

from pcasom.app.classroom.actions.setting import lesson_question
from pcasom.app.display.figures import percent
from pcasom.datasets import standard
from tests.browser.oracles import least_fvu


def test_votes_are_counted_once_and_shown_only_when_revealed(lecturer):
    lecturer.act("ask_class", question="Which?", choices="Flat\n* Steep\n\n")
    ann, bob, _ = (lecturer.student() for _ in range(3))
    ann.vote("Flat").reconnected().vote("Steep").vote("Steep")
    bob.vote("Flat")
    lecturer.act("ask_class", question="Which?", choices="Flat\n* Steep")  # sent again
    assert "Which? Flat Steep 2 of 3 have answered" in lecturer.card
    assert "right" not in lecturer.regions["classroom"] + ann.hear().regions["classroom"]

    lecturer.act("reveal", stage=1)
    assert "Flat 1 Steep 1" in lecturer.card
    assert "You were right." in ann.card
    assert "Not this time." in bob.card
    assert "too late" in bob.vote("Steep").refusal


def test_a_late_vote_does_not_answer_the_next_question(lecturer):
    ann = lecturer.act("ask_class", question="One?", choices="a\nb").student()
    lecturer.act("ask_class", question="Two?", choices="a\nb")
    assert "too late" in ann.act("vote", activity=2, value="a").refusal
    assert "0 of 1 have answered" in lecturer.card


@pytest.mark.parametrize("choices", ["only", "a\na", "\n".join("abcdefghi"), "a\n" + "b" * 201])
def test_bad_choices_are_refused(lecturer, choices):
    assert "choice" in lecturer.act("ask_class", question="Which?", choices=choices).refusal


def test_a_lessons_step_is_asked(lecturer):
    lecturer.act("open_lesson", name="first-pca")
    steps = lecturer.state.place.lesson.steps
    lecturer.act("go_to_step", index=next(n for n, step in enumerate(steps) if step.choices))
    question = lesson_question(lecturer.state)
    ann = lecturer.act("ask_step").student().vote(question.right[0])
    lecturer.act("reveal", stage=1)
    assert question.text in ann.card
    assert "You were right." in ann.card


def test_names_and_answers_stay_text_and_reach_only_the_lecturer(lecturer):
    name, words = "=1+1 <i>Ann", "@SUM(1) <script>x"
    lecturer.act("ask_class", question="<b>Why?")
    ann, bob = lecturer.student().act("give_name", value=name).vote(words), lecturer.student()
    assert "Ann" not in lecturer.act("show_roll", value=True).card
    assert "SUM" not in lecturer.card
    lecturer.act("reveal", stage=1).act("show_names", value=True)
    assert name in lecturer.card
    assert words in lecturer.card
    for page in (lecturer, ann.hear()):
        assert not any(tag in page.regions["classroom"] for tag in ("<i>", "<script", "<b>Why"))
    heard = json.dumps([bob.hear().update, bob.regions])
    assert not any(secret in heard for secret in ("Ann", "SUM", lecturer.state.ticket.key))

    saved = lecturer.act("save_class").update["download"]["text"]
    assert list(csv.reader(io.StringIO(saved))) == [
        ["student", "name", "points", "1. <b>Why?"],
        ["1", "'" + name, "0", "'" + words],
        ["2", "", "0", ""],
    ]


def test_lines_appear_together_and_each_student_learns_how_near_they_came(lecturer):
    lecturer.act("load_standard", name="iris").act("ask_for_lines")
    ann = lecturer.student().lay([100, 100], [200, 100], [500, 200]).lay([510, 205], [500, 300])
    bob = lecturer.student().lay([0, 200], [600, 200])
    assert "2 of 2 have laid a line" in lecturer.card
    assert lecturer.regions["class_marks"] == ""

    assert lecturer.act("reveal", stage=1).regions["class_marks"].count("<path") == 2
    assert "%" not in ann.card
    assert lecturer.act("reveal", stage=2).regions["class_marks"].count("<path") == 3

    points = standard("iris")
    for student, ends in ((ann, [[100, 100], [500, 300]]), (bob, [[0, 200], [600, 200]])):
        a, b = lecturer.state.lens.to_units(np.array(ends, float))
        along = (points - a) @ (b - a) / ((b - a) @ (b - a))
        left = ((points - a - np.outer(along, b - a)) ** 2).sum() / (
            len(points) * points.var(0).sum()
        )
        assert f"Your line leaves {percent(left)}" in student.card
        assert f"PCA's line leaves {percent(least_fvu(points))}" in student.card


def test_a_sent_scene_arrives_once_and_undo_brings_back_ones_own(lecturer):
    ann = lecturer.student().tap([7, 7])
    lecturer.act("load_standard", name="ring").act("choose", name="tab", value="som").act("learn")
    lecturer.act("choose", name="projector", value=True).act("send_scene")

    assert ann.hear().state.run.fvu == lecturer.state.run.fvu
    assert ann.update["mode"]["flags"] == []
    assert lecturer.student().desk == lecturer.desk
    assert ann.act("undo").reconnected().desk == [[7, 7]]
