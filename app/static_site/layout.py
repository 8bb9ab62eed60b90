"""The files of a site. All but the page and its service worker are named after their content."""

import base64
import hashlib
import json
from pathlib import Path

from ..page import shell
from .packing import Files, archive, fingerprint, joined, read_folder, under
from .runtime import ENVIRONMENT

HERE = Path(__file__).parent
PAGE, SERVICE_WORKER = "index.html", "service-worker.js"
CONNECTOR = "connect-worker.js"


def site_files(pyodide: Files, archives: dict[str, Files]) -> Files:
    """`archives` are for scripts/python-worker.js, which knows them by name."""
    # Many hosts do not know `.mjs`, and browsers refuse a module that is not labelled as a script.
    runtime = {f"{name}.js": pyodide[f"{name}.mjs"] for name in ("pyodide", "pyodide.asm")}
    libraries = {path.name: path.read_bytes() for path in shell.LIBRARY_SCRIPTS.values()}
    scripts = _named("scripts", runtime | libraries)
    files = under(scripts, runtime | libraries)

    listed = {}
    for name, members in archives.items():
        content = archive(members)
        address = f"python/{name}-{fingerprint(content)}.bin"
        files[address] = content
        listed[name] = {"address": f"../{address}", "size": len(content)}

    contents = _constants(
        "export const",
        ARCHIVES=listed,
        ENVIRONMENT=ENVIRONMENT,
        LIBRARY_SCRIPTS=[f"../{scripts}/{name}" for name in libraries],
        LOCK={"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
        PYODIDE=f"../{scripts}",
    )
    own = read_folder(shell.STATIC) | read_folder(HERE / "scripts") | {"contents.js": contents}
    assets = _named("applet", own)
    files |= under(assets, own)

    variables = {**shell.variables(assets, CONNECTOR), "scripts": [f"{assets}/preflight.js"]}
    page = shell.template().render(variables)
    return files | {PAGE: page.encode(), SERVICE_WORKER: _service_worker(page, files)}


def _named(title: str, files: Files) -> str:
    return f"{title}-{fingerprint(joined(files))}"


def _constants(keyword: str, **values: object) -> bytes:
    return "".join(f"{keyword} {name} = {json.dumps(values[name])};\n" for name in values).encode()


def _service_worker(page: str, files: Files) -> bytes:
    """It holds the page itself, so that the page kept is always the one for the files kept."""
    checksums = [
        (name, "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode())
        for name, content in sorted(files.items())
    ]
    constants = _constants("const", BUILD=fingerprint(page.encode()), PAGE=page, FILES=checksums)
    return constants + (HERE / SERVICE_WORKER).read_bytes()
