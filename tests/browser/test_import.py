"""Tables come in by upload, drop and paste."""

import csv
import io
import runpy
from xml.etree import ElementTree

import numpy as np
import openpyxl
import pytest
from playwright.sync_api import expect

from pcasom.app.display.frame import Frame
from pcasom.datasets import MAX_FILE_BYTES, csv_text, standard
from tests.browser.driver import Applet, csv_rows
from tests.browser.oracles import least_fvu, same_places, shown
from tests.browser.pixels import GREY, eventually, expect_marks, expect_none, painted

EUROPEAN = "id;Größe;Masse;Alter;Art\n1;1,5;20;7;a\n2;2,5;;8;b\n3;3,25;40;9,5;b\n4;4;10;6;a\n"


def table(points, header=("a", "b")):
    return csv_text(header, np.asarray(points).tolist()).encode()


def drop(applet, path):
    devtools = applet.page.context.new_cdp_session(applet.page)
    (x, y), *_ = applet.on_screen((100, 300))
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        devtools.send("Input.dispatchDragEvent", {"type": kind, "x": x, "y": y, "data": data})


@pytest.mark.both_hosts
def test_upload_preview_and_pick_columns(applet):
    applet.upload("tiere.csv", EUROPEAN.encode("utf-16"))
    expect(applet.control("columnheader", "Größe")).to_be_visible()
    expect(applet.locator(".note")).to_contain_text("1 row with a missing value")

    applet.tick("Masse").select("x", "Alter").select("Colour", "Art").select("Row names", "None")
    applet.press("Put on the desk")

    expect(applet.locator("#grid")).to_contain_text("Größe")
    rows = csv_rows(applet.export("Points (CSV)"))
    assert rows[0][:2] == ["Alter", "Größe"]
    assert [(float(x), float(y), kind) for x, y, _, kind in rows[1:]] == [
        (7, 1.5, "a"),
        (8, 2.5, "b"),
        (9.5, 3.25, "b"),
        (6, 4, "a"),
    ]


@pytest.mark.both_hosts
def test_a_dropped_workbook_offers_its_sheets(applet, tmp_path):
    book = openpyxl.Workbook()
    for sheet, scale in ((book.active, 1), (book.create_sheet("Later"), 10)):
        for row in (["u", "v"], [5 * scale, 2], [3 * scale, 7], [9 * scale, 4]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")

    drop(applet, tmp_path / "book.xlsx")

    expect(applet.dialog).to_contain_text("book.xlsx")
    applet.select("Sheet", "Later").press("Put on the desk")
    assert applet.saved_points().tolist() == [[50, 2], [30, 7], [90, 4]]


def test_paste_on_the_page_or_in_the_dialog(visitor):
    applet = visitor.open(permissions=["clipboard-read", "clipboard-write"])
    applet.page.evaluate("navigator.clipboard.writeText('p\\tq\\n5\\t2\\n3\\t4e2\\n')")

    applet.keys("Control+v").press("Put on the desk")
    assert applet.saved_points().tolist() == [[5, 2], [3, 400]]

    applet.press("Import").control("textbox", "Or paste a table").click()
    applet.keys("Control+v").page.keyboard.insert_text("8\t9")
    applet.press("Preview", "Put on the desk")
    assert applet.saved_points().tolist() == [[5, 2], [3, 400], [8, 9]]


def test_an_ambiguous_number_is_asked_about(applet):
    applet.upload("either.tsv", b"a\tb\n1,500\t2,250\n3,125\t1,750\n")

    applet.dialog.get_by_role("button", name="Decimal comma").click()

    assert applet.press("Put on the desk").saved_points().tolist() == [[1.5, 2.25], [3.125, 1.75]]


@pytest.mark.parametrize("size", [(1024, 768), (390, 600)])
def test_a_misread_table_is_corrected_with_the_button_in_view(visitor, size):
    applet = visitor.open(viewport={"width": size[0], "height": size[1]})
    text = "Trees\n;A;B;C;D;E\ngirth;5;3;9;4;99\nheight;2;7;4;8;99\nage;6;1;2;9;99\n"
    applet.upload("trees.csv", text.encode())
    expect(applet.dialog).to_contain_text("swap rows and columns")

    applet.tick("Swap rows and columns").tick("Line 6")
    applet.control("textbox", "Leave out lines").fill("2, 6")
    applet.keys("Enter")

    expect(applet.control("checkbox", "Line 2")).not_to_be_checked()
    applet.dialog.evaluate("dialog => dialog.scrollTo(0, 0)")
    expect(applet.button("Put on the desk")).to_be_in_viewport(ratio=1)
    rows = csv_rows(applet.press("Put on the desk").export("Points (CSV)"))
    assert [",".join(row[:4]) for row in rows] == [
        "name,girth,height,age",
        "B,3.0,7.0,1.0",
        "C,9.0,4.0,2.0",
        "D,4.0,8.0,9.0",
    ]


def test_a_failed_or_cancelled_import_leaves_the_desk_as_it_was(visitor):
    applet = visitor.open("?data=arc&method=som").learn()
    before = applet.scene()

    applet.upload("words.txt", b"nothing but\nwords here\n")
    expect(applet.dialog.locator(".refusal", has_text="number")).to_be_visible()
    applet.press("Close").upload("fine.csv", table([(5, 2), (3, 4)])).keys("Escape")

    assert applet.scene() == before


def test_a_file_over_the_limit_is_refused_before_it_is_sent(visitor, tmp_path):
    page, sent = visitor.page(), []
    page.on("websocket", lambda line: line.on("framesent", lambda frame: sent.append(len(frame))))
    applet = Applet(page).goto(visitor.url)
    (tmp_path / "large.csv").write_bytes(b"1,2\n" * (MAX_FILE_BYTES // 4 + 1))

    drop(applet, tmp_path / "large.csv")

    expect(applet.notice).to_contain_text("32 MB")
    assert 0 < sum(sent) < 100_000
    assert applet.click((100, 100)).point_count() == 10


def test_a_file_just_under_the_limit_arrives_and_can_be_sampled(applet, tmp_path):
    rows = np.random.default_rng(0).uniform(1, 9, (MAX_FILE_BYTES // 246, 2))
    np.savetxt(tmp_path / "full.csv", rows, "%.120f", ",")

    drop(applet, tmp_path / "full.csv")

    expect(applet.locator("#outcome")).to_contain_text(f"{len(rows):,}")
    applet.dialog.get_by_role("button", name="sample").click()
    expect(applet.count).to_have_text("100,000 points")


def test_offset_and_scale_change_neither_the_picture_nor_the_fvu(applet):
    points = standard("zigzag")
    on_desk = Frame.fitted(points).to_desk(points)
    for variant in (points + 1e9, points * 1e-6, points * 1e6):
        expect_none(applet.tab("Data set").press("Clear all"), GREY)
        applet.upload("far.csv", table(variant)).press("Put on the desk")

        expect_marks(applet, GREY, at=on_desk[::5], reach=1)
        assert applet.tab("PCA").learn().tableau()["PCA"] == shown(least_fvu(points))


def test_brushes_work_in_the_datas_own_units_with_equal_scales(applet):
    corners = np.array([(1.7e9, 50), (1.7e9 + 40, 50), (1.7e9, 90), (1.7e9 + 40, 90)])
    applet.upload("square.csv", table(corners)).press("Put on the desk")
    eventually(lambda: len(painted(applet, GREY)), "No points are drawn")
    pixels = painted(applet, GREY)
    assert np.ptp(pixels[:, 0]) == pytest.approx(np.ptp(pixels[:, 1]), abs=2)

    applet.draw(pixels.mean(axis=0))

    assert applet.saved_points() == same_places([*corners, corners.mean(axis=0)], within=0.3)


def test_column_names_stay_text_everywhere(applet, tmp_path):
    x_name, y_name, label = "<img src=x onerror=alert(1)>", "=1+1'\"\\</svg>", "<b>bold</b>"
    lines = io.StringIO()
    csv.writer(lines).writerows([(x_name, y_name, "kind"), (5, 2, label), (3, 7, "b"), (9, 4, "b")])
    applet.upload("<i>name.csv", lines.getvalue().encode())
    expect(applet.control("columnheader", x_name)).to_be_visible()
    expect(applet.dialog).to_contain_text("<i>name.csv")

    applet.select("Colour", "kind").press("Put on the desk").tab("PCA").learn()

    expect(applet.locator("#grid")).to_contain_text(x_name)
    expect(applet.locator("#status")).to_contain_text(label)
    assert csv_rows(applet.export("Points (CSV)"))[0][:2] == [x_name, "'" + y_name]
    svg_text = "".join(ElementTree.fromstring(applet.export("Picture (SVG)")).itertext())
    assert x_name in svg_text
    assert y_name in svg_text
    (tmp_path / "run.py").write_bytes(applet.export("Python script"))
    assert runpy.run_path(str(tmp_path / "run.py"))["columns"] == (x_name, y_name)
