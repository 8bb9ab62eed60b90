"""What is particular to the static site. Tests marked `both_hosts` cover the applet in it."""

import base64
import json
import re
import shutil
import zlib

import numpy as np
import pytest
from playwright.sync_api import expect

from pcasom.app.static_site import build_site
from tests.browser.driver import ANSWERED, Applet
from tests.browser.oracles import same_places
from tests.browser.site_host import SUB_PATH, StaticHost, place_site
from tests.datasets.workbooks import book_of, saved

LESSON = "@format pcasom lesson 1\n# Week three\n## Größe\nLook at the long axis.\n"
FAILED = "#applet[data-link=failed]"


@pytest.fixture(scope="module")
def rebuilt(tmp_path_factory):
    """The plain site, built again with a lesson."""
    root = tmp_path_factory.mktemp("rebuilt")
    (root / "lessons").mkdir()
    (root / "lessons" / "3-größe.md").write_text(LESSON, encoding="utf-8")
    (root / "lessons" / "marks.csv").write_text("not for students")
    build_site(place_site(root / "site"), root / "lessons")
    return root / "site"


@pytest.fixture
def folder(tmp_path):
    return place_site(tmp_path / SUB_PATH)


@pytest.fixture
def host(tmp_path, folder):
    with StaticHost(tmp_path) as running:
        yield running


@pytest.fixture
def url(host):
    return f"{host.url}{SUB_PATH}/"


def wait_until_kept(applet):
    """Until the newest service worker is in charge of the page."""
    applet.page.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.register("service-worker.js")
          await registration.update()
          const worker = registration.installing ?? registration.waiting ?? registration.active
          while (!["activated", "redundant"].includes(worker.state)) {
            await new Promise((resolve) => (worker.onstatechange = resolve))
          }
        }"""
    )


def kept_addresses(applet):
    script = """async () => (await Promise.all((await caches.keys()).map(
      async (name) => (await caches.open(name)).keys()))).flat().map((request) => request.url)"""
    return sorted(applet.page.evaluate(script))


def addresses(url, folder):
    """Those of the files in a site's own folders, less those that only git reads."""
    paths = (path for path in folder.glob("*/**/[!.]*") if path.is_file())
    return sorted(url + path.relative_to(folder).as_posix() for path in paths)


def archives_sent(host):
    return sorted(re.findall(r"(\w+)-\w+\.bin", " ".join(path for path, _ in host.answers)))


def banner_of_failure(page):
    page.wait_for_selector(FAILED)
    return page.locator("#banner")


def test_the_frame_and_a_rising_progress_bar_come_before_python(visitor, url, host):
    page = visitor.page()
    page.add_init_script(
        """window.shown = []
        new MutationObserver((changes) => changes.forEach(({target}) => {
          if (target.matches("#banner progress") && target.checkVisibility()) {
            shown.push([target.value, target.previousElementSibling.textContent])
          }
        })).observe(document, {subtree: true, attributeFilter: ["value"]})"""
    )
    Applet(page).goto(url)

    values, texts = zip(*page.evaluate("shown"), strict=True)
    assert list(values) == sorted(values)
    assert values[0] < 0.3 < 0.9 < values[-1]
    assert re.search(r"[\d.]+ of [\d.]+ MB", texts[0])
    assert all(path.startswith(f"/{SUB_PATH}/") and code < 400 for path, code in host.answers)


def test_after_one_visit_it_works_with_the_host_gone(visitor, url, host):
    applet = visitor.open()
    applet.page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    wait_until_kept(applet)
    assert archives_sent(host) == ["applet", "bokeh", "libraries", "runtime"]
    host.stop()

    applet.goto(f"{url}index.html?data=arc&method=som").learn()
    assert applet.tableau()["SOM"] < 0.1

    # Workbooks are read by modules that the start has not imported.
    rows = [["u", "v"], [5, 2.5], [3, 7], [9, 4]]
    applet.upload("book.xlsx", saved(book_of(first=rows))).press("Put on the desk")
    assert applet.saved_points().tolist() == rows[1:]


def test_a_rebuilt_site_replaces_the_kept_one(visitor, url, host, folder, rebuilt):
    applet = visitor.open().draw((100, 100), (200, 300))
    wait_until_kept(applet)
    shutil.rmtree(folder)
    shutil.copytree(rebuilt, folder)
    host.answers.clear()

    applet.reload().press("Lessons")
    expect(applet.dialog).to_contain_text("Week three")
    assert applet.point_count() == 2
    wait_until_kept(applet)
    assert kept_addresses(applet) == addresses(url, folder)
    assert not {"libraries", "runtime"} & set(archives_sent(host))

    host.stop()
    applet.goto(f"{url}?lesson=größe")
    expect(applet.locator("#lesson")).to_contain_text("Look at the long axis.")


@pytest.mark.console_errors
def test_a_half_uploaded_site_does_not_spoil_the_kept_one(visitor, url, host, folder, rebuilt):
    applet = visitor.open()
    wait_until_kept(applet)
    shutil.copytree(rebuilt, folder, dirs_exist_ok=True)
    (archive,) = folder.glob("python/lessons-*")
    archive.write_bytes(archive.read_bytes()[:-10])

    applet.page.reload()
    expect(banner_of_failure(applet.page)).to_contain_text(f"{archive.name} is missing or damaged")
    wait_until_kept(applet)

    host.stop()
    assert applet.reload().click((100, 100)).point_count() == 10


def test_the_site_is_small_and_carries_neither_panel_nor_bokehs_python(folder):
    assert sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) <= 12e6
    (archive,) = folder.glob("python/libraries-*")
    index = json.loads(zlib.decompress(archive.read_bytes(), wbits=31).partition(b"\n")[0])
    packages = {name.partition("/")[0] for name, _ in index}
    assert {"numpy", "param"} <= packages
    assert not {"panel", "bokeh"} & packages


def test_only_the_lessons_of_a_folder_are_published(rebuilt):
    (archive,) = rebuilt.glob("python/lessons-*")
    content = zlib.decompress(archive.read_bytes(), wbits=31)
    assert LESSON.encode() in content
    assert b"not for students" not in content


def test_two_sites_on_one_host_keep_apart(visitor, url, host, folder, rebuilt):
    inner = shutil.copytree(rebuilt, folder.with_name("applet-2"))
    other_url = f"{url[:-1]}-2/"
    applet = visitor.open()
    wait_until_kept(applet)
    wait_until_kept(applet.goto(other_url))
    assert kept_addresses(applet) == sorted(addresses(url, folder) + addresses(other_url, inner))

    host.stop()
    expect(applet.goto(url).press("Lessons").dialog).not_to_contain_text("Week three")


def test_it_works_in_a_frame_that_is_denied_service_workers_and_storage(visitor, url, tmp_path):
    (tmp_path / "course.html").write_text(
        f'<link rel=icon href="data:,"><iframe src="{url}?data=arc" width=1000 height=740></iframe>'
    )
    page = visitor.page()
    page.add_init_script("delete Navigator.prototype.serviceWorker")
    with StaticHost(tmp_path) as course:
        address = course.url.replace("127.0.0.1", "localhost") + "course.html"
        visitor.allow(address)
        page.goto(address)
        applet = Applet(page, page.frames[1]).settle()

    assert 0 < applet.tab("PCA").learn().tableau()["PCA"] < 0.5


@pytest.mark.console_errors
def test_opened_as_a_file_it_says_what_to_do(visitor, folder):
    page, address = visitor.page(), (folder / "index.html").as_uri()
    visitor.allow(address)
    page.goto(address)
    expect(banner_of_failure(page)).to_contain_text("python -m http.server")


@pytest.mark.console_errors
@pytest.mark.parametrize("lost", ["python/libraries-*", "python/bokeh-*", "*/python-worker.js"])
def test_a_missing_file_gets_a_message(visitor, url, folder, lost):
    next(folder.glob(lost)).unlink()
    page = visitor.page()
    page.goto(url)
    expect(banner_of_failure(page)).to_contain_text(re.compile("reload the page", re.I))


def test_a_long_run_answers_the_page_and_can_be_stopped(visitor):
    applet = visitor.open("?data=spiral&method=gsom&max_nodes=500&fvu_percent=0")
    applet.tab("Std. data").type("Points to add", 99).press("Scatter").tab("GSOM")

    applet.press("Learn", wait=False).settle(ANSWERED)
    expect(applet.locator("#history")).to_contain_text(re.compile(r"step \d\d"))
    applet.press("Hide error", wait=False)
    expect(applet.button("Show error")).to_be_visible()
    applet.press("Stop")
    expect(applet.locator("#stop")).to_contain_text("stopped")
    assert applet.step()[1] >= 10

    applet.press("Learn", wait=False).settle(ANSWERED).tab("Data set", wait=False).settle(ANSWERED)
    expect(applet.root).to_have_attribute("data-learning", "")
    assert applet.click((100, 100), wait=False).settle(ANSWERED).point_count() == 50_010


def test_if_python_dies_another_takes_up_the_work(visitor):
    applet = visitor.open().draw((100, 100), (200, 300))
    (first,) = applet.page.workers
    with applet.page.expect_worker():
        first.evaluate("setTimeout(() => { throw new Error('Out of memory') })")

    assert applet.click((300, 100)).point_count() == 3
    assert applet.page.workers != [first]
    assert len(applet.page.workers) == 1
    assert applet.saved_points() == same_places([(100, 100), (200, 300), (300, 100)])


def test_a_deeply_nested_scene_is_refused_and_python_lives(visitor):
    packed = base64.urlsafe_b64encode(zlib.compress(b"[" * 200_000)).decode()
    applet = visitor.open(f"#scene={packed}")
    expect(applet.locator("#notice.refusal")).to_contain_text("damaged")


def history(applet, tab):
    """The saved history's numbers, and the text round them."""
    text = applet.tab(tab).export("History (CSV)").decode("utf-8-sig")
    pieces = re.split(r"(?<=,)(-?[\d.]+(?:e[-+]?\d+)?)(?=[,\r\n])", text)
    return np.array(pieces[1::2], float), pieces[::2]


@pytest.mark.parametrize("made_on", ["server", "site"])
def test_a_link_from_one_host_gives_the_same_histories_on_the_other(visitor, url, server, made_on):
    first, second = (server.url, url) if made_on == "server" else (url, server.url)
    tabs = ("PCA", "SOM", "GSOM", "Neural PCA")
    maker = visitor.open(url=first).drag((100, 100), (300, 350), (500, 100), steps=8)
    for tab in tabs:
        maker.tab(tab).press("Random init", "Random init")
        if tab == "SOM":
            maker.type("Nodes", 12)
        maker.learn()

    reader = visitor.open(maker.link().removeprefix(first), url=second)

    np.testing.assert_array_equal(reader.saved_points(), maker.saved_points())
    for tab in tabs:
        (numbers, words), (made, said) = history(reader, tab), history(maker, tab)
        assert words == said
        assert len(made) >= 10, "at least a start and one update, of five numbers each"
        np.testing.assert_allclose(numbers, made, rtol=1e-7, atol=1e-7)
