"""A build that cannot finish says why, and leaves the folder as it was. Nothing is downloaded."""

import hashlib
import sys
from pathlib import Path

import pytest

from pcasom.app.static_site import build_site, runtime
from pcasom.app.static_site.destination import INVENTORY, replace_site
from pcasom.app.static_site.packing import read_folder, write_folder

OLD = {"index.html": b"old page", "applet-1/main.js": b"old script"}
NEW = {"index.html": b"new page", "applet-2/main.js": b"new script"}


@pytest.fixture
def site(tmp_path):
    replace_site(tmp_path / "site", OLD)
    return tmp_path / "site"


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """The cache is empty, and the only tools are those that a test writes, in Python."""
    folder = tmp_path / "tools"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("PCASOM_CACHE", str(tmp_path / "cache"))

    def write(**tools):
        for name, code in tools.items():
            (folder / name).write_text(f"#!{sys.executable}\n{code}\n")
            (folder / name).chmod(0o755)

    return write


def refusal(folder, lessons=None):
    before = read_folder(folder), sorted(folder.rglob("*"))
    with pytest.raises(ValueError, match=r"\w") as refused:
        build_site(folder, lessons)
    assert (read_folder(folder), sorted(folder.rglob("*"))) == before
    return str(refused.value)


@pytest.mark.parametrize(("present", "missing"), [("npm", "node"), ("node", "npm")])
def test_a_missing_tool_is_named(site, install, present, missing):
    install(**{present: ""})
    assert f"needs `{missing}`, which was not found. Install Node.js" in refusal(site)


def test_a_failed_download_quotes_the_tool(site, install):
    install(node="", npm="raise SystemExit('no route to the registry')")
    message = refusal(site)
    assert f"pyodide-{runtime.PYODIDE_VERSION}.tgz could not be downloaded" in message
    assert message.endswith("no route to the registry")


def test_a_wrong_download_is_neither_used_nor_cached(site, install, tmp_path):
    install(node="", npm="open('pyodide.tgz', 'w').write('a login page')")
    assert "checksum" in refusal(site)
    assert list((tmp_path / "cache").iterdir()) == []


def test_a_download_is_made_once_and_again_if_the_cached_copy_is_damaged(tmp_path):
    tally = tmp_path / "tally"
    code = f"open('got', 'w').write('abc'); open({str(tally)!r}, 'a').write('|')"
    checksum = hashlib.sha256(b"abc").hexdigest()
    download = runtime.Package("thing.zip", checksum, lambda: [sys.executable, "-c", code])

    assert runtime.fetch(download) == runtime.fetch(download) == tmp_path / "cache" / "thing.zip"
    assert tally.read_text() == "|"

    runtime.fetch(download).write_text("ab")
    assert runtime.fetch(download).read_text() == "abc"
    assert tally.read_text() == "||"


def test_a_bad_lesson_is_reported_with_its_line(site, tmp_path):
    lesson = b"@format pcasom lesson 1\n# Title\n## Step\n@set data nonsense\nText.\n"
    write_folder(tmp_path / "lessons", {"week.md": lesson})
    assert "week.md, line 4" in refusal(site, tmp_path / "lessons")
    assert "absent" in refusal(site, tmp_path / "absent")


def test_a_failed_first_build_leaves_no_folder(tmp_path):
    assert "node" in refusal(tmp_path / "new" / "site")
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "named"),
    [("notes.pdf",) * 2, ("applet-1/mine.js",) * 2, ("a/b/c.pdf", "a"), ("notes/.plan", "notes")],
)
def test_a_file_added_to_a_site_is_never_removed(site, name, named):
    write_folder(site, {name: b"mine"})
    assert f"holds {named}, which is not part of an earlier site" in refusal(site)


@pytest.mark.parametrize("inventory", [None, b"", b"[]", b'{"files": 3}'])
def test_someone_elses_page_is_not_taken_for_a_site(tmp_path, inventory):
    extra = {} if inventory is None else {INVENTORY: inventory}
    write_folder(tmp_path / "home", {"index.html": b"mine", **extra})
    assert "not part of an earlier site" in refusal(tmp_path / "home")


def test_a_file_is_not_a_folder(site):
    assert "is a file" in refusal(site / "index.html")


def test_a_new_site_replaces_the_old_and_leaves_hidden_files(site):
    hidden = {".htaccess": b"mine", ".git/HEAD": b"main"}
    write_folder(site, {**hidden, "applet-1/.DS_Store": b""})

    replace_site(site, NEW)

    found = read_folder(site)
    assert found.pop(INVENTORY)
    assert found == NEW | hidden


@pytest.mark.parametrize("failing", range(6))
def test_a_swap_that_fails_at_any_move_is_undone(site, monkeypatch, failing):
    before, rename, moves = read_folder(site), Path.rename, iter(range(100))

    def unreliable(source, target):
        if next(moves) == failing:
            raise PermissionError("in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(PermissionError):
        replace_site(site, NEW)

    assert read_folder(site) == before
    assert sorted(path.name for path in site.iterdir()) == ["applet-1", "index.html", INVENTORY]
