"""Costly set-up that is done once in a run, however many processes run the tests."""

import os
from pathlib import Path

from filelock import FileLock

#: The variable that names this run's folder. tests/conftest.py sets it.
FOLDER = "PCASOM_TEST_FOLDER"


def built_once(name, build):
    """The folder that `build(folder)` fills. Whoever asks first builds it, and the rest wait."""
    folder = Path(os.environ[FOLDER]) / name
    done = folder.with_suffix(".done")
    with FileLock(folder.with_suffix(".lock")):
        if not done.exists():
            folder.mkdir(exist_ok=True)
            build(folder)
            done.touch()
    return folder
