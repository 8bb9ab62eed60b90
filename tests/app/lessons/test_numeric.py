"""Questions for a number, on data that is made from the student's name or ID."""

import numpy as np
import pytest

from pcasom.app.lessons.rehearsal import rehearse
from pcasom.app.lessons.typed_number import typed_number
from pcasom.app.state import do
from pcasom.datasets import standard
from tests.app.helpers import FakePage, learned, text_of
from tests.app.lessons.helpers import HEAD, act, handed_in, library_of, opened, response

LESSON = f"""{HEAD}@set cloud 80; method pca
@task Press **Learn**.
@check pca.learnt: Press Learn
@show learn
@ask What is the FVU?
@answer axis.fvu ± 0.5%
@explain The secret is {{axis.fvu}}.
## Sample
@set data penguins; sample 40
@ask What is the variance of x?
@answer x.variance +- 2% of it
"""


@pytest.fixture
def library(tmp_path):
    return library_of(tmp_path, LESSON)


def fvu_percent(state):
    low, high = np.linalg.eigvalsh(np.cov(state.scene.data.points.T))
    return 100 * low / (low + high)


@pytest.mark.parametrize(("off", "right"), [(0, True), (0.49, True), (-0.49, True), (0.51, False)])
def test_a_number_is_right_within_its_tolerance_and_the_first_stands(library, off, right):
    state = opened("own", library, student="Ada")
    assert "What is the FVU" not in text_of(state, "lesson")
    learned(state)
    assert "What is the FVU" in text_of(state, "lesson")
    assert ("secret" in text_of(state, "lesson"), response(state).done) == (False, False)
    for value in (fvu_percent(state) + off, fvu_percent(state)):
        act(state, "answer_number", value=f"{value:.4f}")
    assert (response(state).right, response(state).done) == (right, True)
    assert response(state).expected == f"{round(fvu_percent(state), 2)}% ± 0.5%"
    assert "secret" in text_of(state, "lesson")


@pytest.mark.parametrize(("factor", "right"), [(1.019, True), (0.979, False)])
def test_a_tolerance_may_be_relative_and_a_sample_is_of_the_data(library, factor, right):
    state = opened("own", library, index=1, student="Ada")
    points = state.scene.data.points
    assert len(points) == 40
    assert all(row in standard("penguins").tolist() for row in points.tolist())
    act(state, "answer_number", value=f"{factor * points[:, 0].var(ddof=1):.5f}")
    assert response(state).right == right


def test_a_slip_or_the_wrong_desk_does_not_use_up_the_answer(library):
    state = opened("own", library, student="Ada")
    with pytest.raises(ValueError, match="Do the task"):
        act(state, "answer_number", value="10")
    learned(state)
    with pytest.raises(ValueError, match="one number"):
        act(state, "answer_number", value="about ten")
    do(state, "add_random")
    learned(state)
    with pytest.raises(ValueError, match="Reset step"):
        act(state, "answer_number", value="10")
    assert not response(state).answer


def test_neighbours_have_other_answers_and_a_student_always_the_same(library):
    mine = [fvu_percent(opened("own", library, student=s)) for s in ("ab 123", "AB123", "ａb123")]
    assert len(set(mine)) == 1
    answers = np.array([fvu_percent(opened("own", library, student=f"s{n}")) for n in range(40)])
    assert np.mean(np.abs(np.diff(answers)) <= 0.5) < 0.15


def test_the_name_is_asked_for_first_and_anothers_data_is_reported(library):
    page = FakePage("lesson=own", library=library)
    assert "Your name or ID" in page.regions["lesson"]
    assert page.act("learn").act("answer_number", step="Step", value="1").state.notice.refusal
    page.act("set_student", value="Bo").act("learn")
    assert fvu_percent(page.state) == fvu_percent(opened("own", library, student="Bo"))
    page = FakePage(kept=page.kept, answers=page.answers, library=library)
    page.act("answer_number", step="Step", value="1")
    lecturer = FakePage().act("open_marking")
    lecturer.act("paste_hand_ins", value=f"#{handed_in(page, 'Ada')}")
    assert "Answered on the data of Bo" in text_of(lecturer.state, "dialog")
    lecturer.act("turn_marking_page", page="answers")
    assert "Outside the tolerance 1 Ada 1% (it is " in text_of(lecturer.state, "dialog")


def test_the_checker_tries_several_students(library, tmp_path):
    assert rehearse(library.lessons["own"]) == []
    first = fvu_percent(opened("own", library, student="1"))
    quoting = library_of(tmp_path, LESSON.replace("{axis.fvu}", f"{{axis.fvu = {first:.1f}%}}"))
    assert "The text gives" in rehearse(quoting.lessons["own"])[0].text


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("12.5", "%", 0.125),
        (" 12,5 % ", "%", 0.125),
        ("−45°", "°", -45),
        ("0,125", "", 0.125),
        ("1,234.5", "", 1234.5),
        ("1,234,567", "", 1234567),
        ("643 131", "", 643131),
        (".5", "", 0.5),
        ("2e-3", "", 0.002),
    ],
)
def test_numbers_as_students_type_them(text, unit, value):
    assert typed_number(text, unit) == value


@pytest.mark.parametrize(
    "text", ["", "1,234", "1.2.3", "nan", "1e999", "5%", "1/2", "1_0", "1.2,3"]
)
def test_what_is_not_clearly_one_number_is_refused(text):
    with pytest.raises(ValueError, match="Type"):
        typed_number(text, "")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("@ask Q?", "one @ask, and one @answer"),
        ("@answer points", "one @ask, and one @answer"),
        ("@ask Q?\n@answer axis.fvu", "line 5: Write an answer like"),
        ("@ask Q?\n@answer axis.fvu ± 1", "so write 1%"),
        ("@ask Q?\n@answer data ± 1", "not a number"),
        ("@ask Q?\n@answer points\n@predict P?\n- [x] a\n- [ ] b", "one question"),
        ("Text.\n@part Late", "before the first step"),
    ],
)
def test_a_mistaken_question_is_named(tmp_path, lines, message):
    with pytest.raises(ValueError, match=message):
        library_of(tmp_path, HEAD + lines)
