"""The steps of a build. The quick checks come first, and the folder is touched last."""

from pathlib import Path

from ..lessons import Library
from ..lessons.library import read_lessons
from ..page import shell
from . import libraries, runtime
from .bytecode import STANDARD_LIBRARY, compile_start
from .destination import check_replaceable, replace_site
from .layout import site_files
from .notices import notices
from .packing import Files, under
from .tools import find_tool

RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")


def build_site(folder: Path, lessons: Path | None = None) -> None:
    """Write the site into `folder`, with the lessons in `lessons` besides the built-in ones.

    A failure raises ValueError, and leaves an earlier site as it was.
    """
    try:
        check_replaceable(folder)
        own_lessons = {"lessons": _lesson_files(lessons)} if lessons else {}
        replace_site(folder, _build(own_lessons))
    except OSError as error:
        raise ValueError(f"The site could not be built: {error}") from error


def _lesson_files(place: Path) -> Files:
    """The lessons alone: whatever else lies in a lecturer's folder is not for publication."""
    Library.load(place)
    paths = (Path(lesson.file) for lesson in read_lessons(place))
    files = {path.name: path.read_bytes() for path in paths}
    return under("own", files) if place.is_dir() else files


def _build(lessons: dict[str, Files]) -> Files:
    node = find_tool("node")
    pyodide = runtime.pyodide_files()
    packages = libraries.needed(runtime.wheel_files()) | libraries.own_files()
    for name in libraries.DISTRIBUTIONS:
        packages |= libraries.installed(name)
    standard, packages = compile_start(node, pyodide, packages)
    # Apart, so that a browser which has the libraries need not fetch them again for a new applet.
    own = {name: packages[name] for name in packages if name.startswith(("pcasom/", "relay."))}
    archives = {
        "runtime": {name: pyodide[name] for name in RUNTIME} | {STANDARD_LIBRARY: standard},
        "bokeh": {"bokeh.min.js": shell.BOKEH_SCRIPT.read_bytes()},
        "libraries": {name: packages[name] for name in packages.keys() - own.keys()},
        "applet": own,
    }
    return site_files(pyodide, archives | lessons) | {"LICENCES.txt": notices(packages)}
