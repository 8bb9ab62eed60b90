"""`make run` on a Python that cannot run pcasom."""

import shutil
import subprocess
import sys

import pytest

from tests.browser.servers import CHECKOUT

# Each stands in for `python3`.
TOO_OLD = f"""#!{sys.executable}
import sys
sys.version_info = (3, 9, 6)
exec(sys.argv[2])
"""
WITHOUT_VENV = """#!/bin/sh
[ "$1" = -c ] && exit 0
mkdir -p .venv/bin && touch .venv/bin/python
echo "ensurepip is not available" >&2
exit 1
"""


@pytest.mark.parametrize(
    ("script", "cause"),
    [(TOO_OLD, "needs Python 3.11 or later, and ./python is 3.9."), (WITHOUT_VENV, "ensurepip")],
    ids=["too old", "without venv"],
)
def test_it_says_what_is_wrong_and_leaves_nothing_behind(tmp_path, script, cause):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(CHECKOUT / name, tmp_path)
    (tmp_path / "python").write_text(script)
    (tmp_path / "python").chmod(0o755)
    before = set(tmp_path.iterdir())

    command = ["make", "run", "PYTHON=./python"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert done.returncode != 0
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) <= 3
    assert set(tmp_path.iterdir()) == before
