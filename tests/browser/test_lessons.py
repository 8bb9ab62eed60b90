"""Lessons, taken with the mouse and the keyboard."""

import json
import zipfile

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.app.lessons.helpers import BUILT_IN, FIXTURES, HEAD
from tests.browser.driver import Applet
from tests.browser.servers import Server

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


def card(applet):
    return applet.frame.get_by_role("region", name="Lesson", exact=True)


def predict(applet, choice=0):
    card(applet).get_by_role("group", name="Your prediction").get_by_role("button").nth(
        choice
    ).click()
    return applet.settle()


def hand_in(applet, name):
    field = applet.press("Hand in").control("textbox", "Your name or ID")
    field.fill(name)
    field.press("Enter")
    expect(applet.button("Save hand-in file")).to_be_visible()
    return applet


def test_a_student_takes_the_first_lesson_and_hands_it_in(visitor):
    applet = visitor.open()
    applet.press("Lessons", "Start First play with PCA")
    applet.drag((100, 100), (500, 300), steps=30).press("Continue")
    predict(applet, 0).click((280, 280), (330, 120)).learn()
    expect(card(applet)).to_contain_text("You predicted: Across the cloud")
    predict(applet.press("Continue"), 1).press("First step", "Next step", "Continue")
    predict(applet, 2).press("Hint").drag((100, 100), (500, 300), steps=3).press("Continue")
    predict(applet, 2).press("Show me")
    applet.control("textbox", "Your answer").fill("The <b>squared</b> distances")
    applet.press("Finish")
    link = hand_in(applet, "Ada").control("textbox", "Link").input_value()

    lecturer = visitor.open("#" + link.partition("#")[2])
    expect(card(lecturer)).to_contain_text("5 of 5 steps done, 1 by Show me, 3 of 4 predictions")
    expect(card(lecturer)).to_contain_text("The <b>squared</b> distances")


@pytest.mark.both_hosts
def test_a_reload_keeps_the_step_and_goes_on_checking(visitor):
    applet = visitor.open("?lesson=first-som")
    predict(applet, 1).press("Learn", "Continue")
    predict(applet, 1).type("Nodes", 15).reload()
    expect(card(applet).get_by_role("img", name="Done")).to_have_count(2)
    applet.press("Learn")
    expect(card(applet)).to_contain_text("3.88%")
    applet.press("Leave the lesson")
    expect(card(applet)).to_have_count(0)
    applet.press("Lessons", "Resume First play with SOM and GSOM")
    expect(card(applet)).to_contain_text("Fifteen nodes")


def test_undo_brings_back_the_drawing(applet):
    applet.draw((100, 100), (200, 150), (300, 120)).press("Lessons", "Start The radius")
    expect(applet.notice).to_contain_text("Undo")
    assert applet.press("Undo").point_count() == 3


def test_a_double_click_neither_answers_nor_gives_up(visitor):
    applet = visitor.open("?lesson=first-pca")
    applet.button("Hint").dblclick(delay=80)
    assert applet.settle().point_count() == 0
    applet.press("Show me").button("Continue").dblclick(delay=60)
    expect(card(applet.settle()).get_by_role("group", name="Your prediction")).to_be_visible()


def test_the_keyboard_alone_takes_a_step(visitor):
    applet = visitor.open("?lesson=first-som")
    applet.button("Results").focus()
    applet.keys("Tab", "Tab", "Enter")
    expect(card(applet)).to_contain_text("You predict: Over a third")
    applet.keys("Tab")
    expect(applet.button("Show me")).to_be_focused()
    applet.keys("Enter")
    expect(card(applet)).to_contain_text("PCA leaves 40%")


def test_the_card_fits_the_side_panel_and_passes_axe(visitor):
    applet = visitor.open("?lesson=regression", viewport={"width": 1024, "height": 768})

    def check():
        box = card(applet).bounding_box()
        assert box["y"] + box["height"] <= 768
        assert applet.overflow() == [0, 0]
        assert Axe().run(applet.page, context="#lesson").response["violations"] == []

    for step in BUILT_IN["regression"].steps:
        check()
        predict(applet)
        check()
        if step.checks:
            applet.press("Show me")
            check()
        applet.press("Finish" if step.prompt else "Continue")
    applet.press("Lessons")
    assert Axe().run(applet.page, context="#dialog").response["violations"] == []


def test_on_a_phone_the_card_is_in_view_when_a_lesson_opens(visitor):
    applet = visitor.open(**PHONE).press("Lessons", "Start PCA is not regression")
    expect(card(applet).get_by_role("heading", name="Two ways to be wrong")).to_be_in_viewport()
    predict(applet, 2).press("Residuals", "Learn")
    expect(card(applet)).to_contain_text("−0.097")
    assert applet.overflow()[0] == 0


def test_a_lesson_runs_in_an_embed(visitor, url):
    page = visitor.page()
    visitor.allow(url)
    page.set_content(f'<iframe src="{url}?embed=1&lesson=units" width=720 height=820></iframe>')
    applet = Applet(page, page.frames[1]).settle()
    predict(applet, 2).press("Learn")
    expect(card(applet)).to_contain_text("89.1°")


def test_a_lecturers_folder_adds_to_the_lessons(visitor):
    with Server("--lessons", str(FIXTURES / "version-1")) as server:
        applet = visitor.open("?lesson=week-two", url=server.url)
        predict(applet).press("Learn")
        expect(card(applet)).to_contain_text("You have 0.840%, and Pearson had 0.840%.")
        expect(applet.press("Lessons").button("Start The spiral")).to_be_attached()
        applet.page.close()


def test_two_tabs_and_a_later_day_share_one_record(visitor, url):
    first = visitor.open("?lesson=units")
    context = first.page.context
    second = Applet(context.new_page()).goto(url + "?lesson=units")
    predict(first, 2).press("Show me", "Continue")
    expect(card(second)).to_contain_text("You predicted: Along mass")
    predict(second.press("Lesson step 3: With no units"), 0)
    for applet in (first, second):
        applet.page.close()
    later = Applet(context.new_page()).goto(url + "?lesson=units")
    expect(card(later)).to_contain_text("With no units")
    expect(card(later.press("Results"))).to_contain_text("2 of 2 predictions right")


def test_answers_that_format_1_kept_are_carried_over(visitor, url):
    old = {"units": {"title": "Units", "at": "", "steps": {"In grams": {"answer": "Along mass"}}}}
    page = visitor.open().page
    page.evaluate(
        "text => localStorage.setItem('pcasom lessons /index.html', text)", json.dumps(old)
    )
    for _ in range(2):
        later = Applet(page.context.new_page()).goto(url + "?lesson=units")
        expect(card(later)).to_contain_text("Along mass")


@pytest.mark.both_hosts
def test_a_lecturer_marks_files_and_links_and_looks_at_a_desk(visitor, tmp_path):
    student = predict(visitor.open("?lesson=units"), 2).press("Results")
    with student.page.expect_download() as saving:
        hand_in(student, "Ada").press("Save hand-in file")
    saving.value.save_as(tmp_path / "ada.json")
    student.page.close()
    with zipfile.ZipFile(tmp_path / "course.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(FIXTURES / "handed-in.txt", "Bo Old_7_assignsubmission_onlinetext/a.html")
    (tmp_path / "cut.json").write_text('{"format": "pcasom sc')

    applet = visitor.open().press("Lessons", "Mark hand-ins")
    dialog = applet.frame.get_by_role("dialog")
    dialog.locator("[type=file]").set_input_files(sorted(tmp_path.iterdir()))
    expect(dialog).to_contain_text("2 hand-ins")
    expect(dialog).to_contain_text("cut.json: This scene is cut off")
    expect(dialog.get_by_role("row", name="Ada")).to_contain_text("Along mass")
    for page in ("Answers side by side", "Students by steps"):
        assert Axe().run(applet.press(page).page, context="#dialog").response["violations"] == []
    with applet.page.expect_download() as saving:
        applet.press("Save gradebook")
    assert "Bo Old,Bo Old,7," in saving.value.path().read_text(encoding="utf-8")
    assert applet.press("Ada").point_count() == 342
    expect(applet.press("Back to marking").button("Bo Old")).to_be_visible()


def test_a_number_is_typed_for_data_of_ones_own(visitor, tmp_path):
    (tmp_path / "own.md").write_text(f"{HEAD}@set cloud 80\n@ask How many?\n@answer points")
    with Server("--lessons", str(tmp_path)) as server:
        applet = visitor.open("?lesson=own", url=server.url)
        applet.control("textbox", "Your name or ID").fill("s1815")
        field = applet.press("Go on").control("textbox", "Your number")
        field.fill("eighty")
        expect(applet.press("Answer").notice).to_contain_text("Type one number")
        field.fill("79,5")
        expect(card(applet.press("Answer"))).to_contain_text("You answered: 79,5✓80")
        applet.page.close()


def test_a_written_answer_is_kept_while_its_box_still_has_the_focus(visitor):
    applet = visitor.open("?lesson=units").press("Lesson step 5: Find the culprit")
    predict(applet).press("Show me").control("textbox", "Your answer").fill("In which units?")
    expect(applet.reload().control("textbox", "Your answer")).to_have_value("In which units?")


def test_an_explanation_waits_until_playback_has_shown_it(visitor):
    applet = predict(visitor.open("?lesson=first-som")).type("Delay (ms)", 10_000).press("Learn")
    explanation = card(applet).get_by_text("PCA leaves 40%")
    expect(explanation).to_have_count(1)
    expect(explanation).to_be_hidden()
    applet.press("Skip to the end")
    expect(explanation).to_be_visible()
    applet.press("Play")
    expect(explanation).to_be_visible()


def test_playing_past_a_step_does_not_count_as_stopping_on_it(visitor):
    applet = visitor.open("?lesson=first-pca").press("Lesson step 3: Replay it slowly")
    predict(applet).press("Reset step").type("Delay (ms)", 150).press("Play")
    expect(applet.button("Pause")).to_be_visible()
    expect(applet.button("Play")).to_be_visible()
    expect(card(applet.settle()).get_by_role("img", name="To do")).to_have_count(1)
    expect(card(applet.press("First step", "Next step"))).to_contain_text("power method")


def test_going_on_during_playback_leaves_the_result_on_the_desk(visitor):
    applet = predict(visitor.open("?lesson=first-som")).type("Delay (ms)", 10_000)
    applet.press("Learn", "Continue")
    assert applet.tableau()["PCA"] == 0.401
