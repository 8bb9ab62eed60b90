"""The Python that a site carries.

Pure-Python libraries are copied from this installation, so they match its server.
"""

from importlib import metadata
from pathlib import PurePosixPath

from ..page import shell
from .packing import Files, read_folder, under

DISTRIBUTIONS = (
    "charset-normalizer",
    "htpy",
    "latex2mathml",
    "markdown-it-py",
    "markupsafe",
    "mdurl",
    "param",
    "typing-extensions",
)
UNUSED_PARTS = (
    "../",
    "numpy/_core/include/",
    "numpy/_core/lib/",
    "numpy/_core/_multiarray_tests",
    "numpy/f2py/",
    "numpy/linalg/lapack_lite",
    "numpy/random/_examples/",
    "numpy/random/lib/",
    "numpy/testing/",
    "pcasom/app/classroom/",
    "pcasom/app/page/",
    "pcasom/app/server/",
    "pcasom/app/static/",
    "pcasom/app/static_site/",
)
UNUSED_SUFFIXES = {".c", ".dll", ".less", ".pxd", ".pyc", ".pyd", ".pyi", ".pyx", ".ts", ".typed"}


def installed(name: str) -> Files:
    paths = metadata.distribution(name).files
    if not paths:
        raise ValueError(
            f"The files of {name} cannot be listed. Install pcasom with pip, in a virtual "
            "environment, and build the site from there."
        )
    return {path.as_posix(): path.read_binary() for path in paths if is_needed(path.as_posix())}


def own_files() -> Files:
    files: Files = {}
    # In a checkout and in an installation alike, the three packages lie side by side.
    for package in ("app", "datasets", "engine"):
        files |= under(f"pcasom/{package}", read_folder(shell.APP.parent / package))
    relay = files["pcasom/app/static_site/relay.py"]
    return {**needed(files), "relay.py": relay}


def needed(files: Files) -> Files:
    return {name: content for name, content in files.items() if is_needed(name)}


def is_needed(name: str) -> bool:
    path = PurePosixPath(name)
    if path.parts[0].endswith(".dist-info"):
        return path.name == "METADATA" or is_licence(name)
    if path.suffix == ".so" and "emscripten" not in path.name:
        return False  # those compiled for this computer all have fallbacks in Python
    unused = name.startswith(UNUSED_PARTS) or path.suffix in UNUSED_SUFFIXES
    return not (unused or name.endswith("/") or "tests" in path.parts)


def is_licence(name: str) -> bool:
    folder, _, rest = name.partition("/")
    titles = ("licen", "copying", "notice", "authors")
    return folder.endswith(".dist-info") and rest.lower().startswith(titles) and name[-1] != "/"
