"""A site that goes through git on Windows still passes the checksums of its offline copy."""

import base64
import hashlib
import json
import re
import subprocess

from pcasom.app.static_site.layout import SERVICE_WORKER, site_files
from pcasom.app.static_site.packing import write_folder


def test_git_keeps_every_checked_file_as_it_is(tmp_path):
    files = site_files({"pyodide-lock.json": b'{"info": {}}'}, {"applet": {"a.py": b"a\nb\n"}})
    write_folder(tmp_path / "site", files)
    git = ["git", "-c", "core.autocrlf=true", "-C", tmp_path / "site"]
    for step in (["init"], ["add", "."], ["checkout-index", "-a", "--prefix=../copy/"]):
        subprocess.run([*git, *step], check=True, capture_output=True)

    worker = (tmp_path / "copy" / SERVICE_WORKER).read_bytes()
    checksums = json.loads(re.search(rb"const FILES = (.*);", worker)[1])
    assert b"\r\n" in worker
    assert len(checksums) > 10
    for name, checksum in checksums:
        digest = hashlib.sha256((tmp_path / "copy" / name).read_bytes()).digest()
        assert checksum == "sha256-" + base64.b64encode(digest).decode(), name
