"""Runs under Pyodide during a build: starts the applet, then compiles what that imported."""

import importlib
import marshal
import sys
import zipfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path

#: A bytecode file's flags, date and source size, none of which is read where there is no source.
HEADER = MAGIC_NUMBER + bytes(12)
QUERIES = [f"data=arc&method={method}" for method in ("pca", "som", "gsom", "neural")]
#: Pyodide imports these large packages only to set itself up. As source they are much smaller.
KEPT_AS_SOURCE = ("asyncio/", "email/", "http/", "urllib/request", "zipfile/")


def start() -> list[str]:
    """Do what a first visit does, and name the source files that were needed."""
    importlib.invalidate_caches()  # the packages arrived after Python started
    visit = importlib.import_module("relay").visit
    for number, query in enumerate(QUERIES):
        visit.post({"hello": number, "query": query})
        visit.post({"number": 1, "do": "learn"})
        visit.post({"number": 2, "do": "choose", "args": {"name": "tab", "value": "std"}})
        while visit.has_work:
            visit.turn()
            if visit.state.notice and visit.state.notice.refusal:
                raise RuntimeError(visit.state.notice.text)
    paths = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    importlib.import_module("python_calamine")  # a start does not need it, but it must work
    return sorted({path for path in paths if path.endswith(".py")})


def compile_all(paths: list[str]) -> None:
    standard = next(entry for entry in sys.path if entry.endswith(".zip"))
    with zipfile.ZipFile(standard) as archive:
        for path in paths:
            if path.startswith(f"{standard}/"):
                name = path.removeprefix(f"{standard}/")
                if not name.startswith(KEPT_AS_SOURCE):
                    save(archive.read(name), path, f"standard/{name}")
            elif path.startswith("/packages/"):
                save(Path(path).read_bytes(), path, path.removeprefix("/"))


def save(source: bytes, path: str, name: str) -> None:
    # The libraries' docstrings would add a megabyte. The applet runs just as on a server.
    level = 0 if name.startswith("packages/pcasom/") else 2
    code = compile(source, path, "exec", dont_inherit=True, optimize=level)
    target = Path("/build/compiled", f"{name}c")
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(HEADER + marshal.dumps(code))


if __name__ == "__main__":
    compile_all(start())
