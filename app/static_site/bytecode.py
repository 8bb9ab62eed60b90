"""Starts the applet once under Node, and keeps the bytecode of whatever that imported.

Compiling is most of the cost of a start from source. Modules that a start does not import stay as
source, which is smaller, and are compiled if they are ever wanted.
"""

import json
import tempfile
from pathlib import Path

from .packing import Files, read_folder, under, unzipped, write_folder, zipped
from .runtime import ENVIRONMENT
from .tools import run_tool

HERE = Path(__file__).parent
STANDARD_LIBRARY = "python_stdlib.zip"
#: Tools for a terminal, a network or a test suite.
UNUSED = (
    *("_pyrepl", "argparse", "doctest", "ftplib", "http/cookie", "http/server", "imaplib"),
    *("mailbox", "multiprocessing", "optparse", "pdb", "pickletools", "pydoc", "smtplib"),
    *("unittest", "wsgiref", "xmlrpc"),
)


def compile_start(node: str, pyodide: Files, packages: Files) -> tuple[bytes, Files]:
    """The standard library's zip file and the packages, with bytecode in place of source."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_folder(folder, under("pyodide", pyodide) | under("packages", packages))
        # With hashing fixed, the same source always gives the same bytes.
        environment = json.dumps({**ENVIRONMENT, "PYTHONHASHSEED": "0"})
        command = [node, str(HERE / "rehearse.mjs"), str(HERE / "rehearsal.py"), environment]
        run_tool(command, folder, "The applet could not be started under Pyodide")
        sources = unzipped(pyodide[STANDARD_LIBRARY]).items()
        used = {name: text for name, text in sources if not name.startswith(UNUSED)}
        standard = _replace(used, folder / "compiled" / "standard")
        return zipped(standard), _replace(packages, folder / "compiled" / "packages")


def _replace(sources: Files, folder: Path) -> Files:
    compiled = read_folder(folder)
    return {name: text for name, text in sources.items() if f"{name}c" not in compiled} | compiled
