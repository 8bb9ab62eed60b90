"""Students' clicks on the lecturer's desk, through every kind of interruption."""

import numpy as np
import pytest

from pcasom.app.classroom.class_visit import NEWS
from tests.app.classroom.pages import Page, lecturer_of
from tests.browser.oracles import least_fvu


def test_each_click_is_one_point_even_at_the_same_place(lecturer):
    lecturer.act("choose", name="brush", value="point").act("stroke", path=[[10, 20]])
    for _ in range(2):
        lecturer.student().tap([10, 20], [607, 400])
    assert lecturer.desk == [[10, 20]] * 3 + [[607, 400]] * 2


def test_the_allowance_holds_and_a_point_can_be_taken_back(lecturer):
    lecturer.act("set_allowance", value=2)
    ann, bob = lecturer.student().tap([1, 1], [2, 2], [3, 3]), lecturer.student()
    assert ann.refusal == "You have no points left to place."
    bob.act("take_back", point=1)
    assert lecturer.desk == [[1, 1], [2, 2]]

    ann.act("take_back", point=2).act("take_back", point=2).tap([4, 4])
    assert lecturer.desk == [[1, 1], [4, 4]]
    lecturer.act("set_allowance", value=3)
    assert "1 of 3 left" in ann.card


def test_methods_follow_the_cloud(lecturer):
    places = [[100, 100], [250, 300], [500, 280], [50, 390], [600, 10]]
    ann = lecturer.student().tap(*places[:3])
    lecturer.hear().act("choose", name="tab", value="pca").act("learn")
    ann.tap(*places[3:])
    assert lecturer.hear().state.run.fvu[-1] == pytest.approx(least_fvu(places), abs=1e-4)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_no_interruption_loses_a_point_or_doubles_one(lecturer, seed):
    rng, placed = np.random.default_rng(seed), []
    lecturer.act("set_allowance", value=100)
    students = [lecturer.student() for _ in range(3)]
    for turn in range(25):
        who, place = rng.integers(3), rng.integers(0, 400, 2).tolist()
        placed.append(place)
        students[who].tap(place, name=f"click {turn}")
        match rng.integers(5):
            case 0:  # the student's page never heard the answer
                students[who] = students[who].reconnected().tap(place, name=f"click {turn}")
            case 1:  # nor did the lecturer's
                behind = lecturer.reconnected
                kept = lecturer.scene, lecturer.points, lecturer.undo
                lecturer.hear()
                lecturer.scene, lecturer.points, lecturer.undo = kept
                lecturer = behind()
            case 2:
                lecturer = lecturer.hear().reconnected()
    assert lecturer.desk == sorted(placed)
    assert Page(lecturer.asked).desk == sorted(placed)  # in a new tab, with an empty desk


def test_removing_a_student_takes_their_points_and_no_others(lecturer):
    lecturer.student().tap([1, 1])
    bob = lecturer.student().tap([1, 1], [2, 2])
    assert lecturer.hear().act("remove_student", student=2, value=True).desk == [[1, 1]]
    assert bob.reconnected().tap([3, 3]).refusal == "You are not in this class."
    assert len(lecturer.act("remove_student", student=2, value=False).desk) == 3


def test_what_the_lecturer_erases_stays_erased_until_recalled(lecturer):
    lecturer.student().tap([100, 100], [300, 300])
    lecturer.hear().act("choose", name="brush", value="erase").act("stroke", path=[[100, 100]])
    again = lecturer.reconnected()
    assert again.desk == [[300, 300]]
    assert "Bring back 1 point" in again.card
    assert len(again.act("recall_points").desk) == 2


def test_points_wait_while_the_desk_holds_other_data(lecturer):
    ann = lecturer.student().tap([1, 1])
    lecturer.hear().act("load_standard", name="iris")
    ann.tap([2, 2])
    assert len(lecturer.desk) == 150
    assert lecturer.act("collect_points").desk == [[1, 1], [2, 2]]


def test_a_late_click_is_kept_for_when_the_class_draws_again(lecturer):
    ann = lecturer.student()
    lecturer.act("ask_class", question="Why?")
    ann.tap([5, 5])
    assert lecturer.desk == []
    assert lecturer.act("collect_points").desk == [[5, 5]]


def test_a_new_round_refills_and_undo_keeps_the_old_cloud(lecturer):
    ann = lecturer.student().tap([1, 1])
    assert lecturer.hear().act("start_round").desk == []
    assert "5 of 5 left" in ann.card
    assert lecturer.act("undo").reconnected().desk == [[1, 1]]


def test_starting_a_class_sets_other_data_aside_within_reach_of_undo():
    lecturer = lecturer_of(Page(query="data=iris"))
    assert lecturer.desk == []
    assert len(lecturer.act("undo").desk) == 150


def test_points_that_arrive_while_a_history_is_restored_are_not_forgotten(lecturer):
    lecturer.act("load_standard", name="spiral").act("choose", name="tab", value="gsom")
    lecturer.act("set_option", name="max_nodes", value=500)
    lecturer.act("set_option", name="fvu_percent", value=0.001)
    lecturer.act("choose", name="follow", value=False).act("learn", finish=False)
    lecturer.state.run.is_replay = True  # as when it has come in a link
    lecturer.student().tap([1, 1])
    lecturer.send(NEWS, finish=False)
    part = lecturer.state.part
    assert part.is_behind(part.register.orders())
    assert [1, 1] in lecturer.hear().desk
