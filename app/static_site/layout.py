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
    """`archives` are for the scripts in scripts/, which know them by name."""
    files: Files = {}
    listed = {}
    for name, members in archives.items():
        content = archive(members)
        address = f"python/{name}-{fingerprint(content)}.bin"
        files[address] = content
        listed[name] = {"address": f"../{address}", "size": len(content)}

    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    contents = _constants("export const", ARCHIVES=listed, ENVIRONMENT=ENVIRONMENT, LOCK=lock)
    own = read_folder(shell.STATIC) | read_folder(HERE / "scripts") | {"contents.js": contents}
    assets = f"applet-{fingerprint(joined(own))}"
    files |= under(assets, own)

    variables = {**shell.variables(assets, CONNECTOR), "scripts": [f"{assets}/preflight.js"]}
    page = shell.template().render(variables)
    # Git on Windows would change the files' line ends, and they would fail their checksums.
    unchanged = {f"{folder}/.gitattributes": b"* -text\n" for folder in (assets, "python")}
    return files | unchanged | {PAGE: page.encode(), SERVICE_WORKER: _service_worker(page, files)}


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
