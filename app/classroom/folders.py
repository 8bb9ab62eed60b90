"""Where classes are kept: one folder each, which every process of this user can find."""

import os
import shutil
import stat
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

LIFETIME_SECONDS = 12 * 3600
MOST_CLASSES = 200
#: Written last and removed first, so a class runs exactly while this file exists.
KEY_FILE = "key"
#: By then, a folder with no key is not a class that is being made.
MAKING_SECONDS = 60


def home() -> Path:
    """Its name is fixed, so that a restarted server finds its classes again."""
    if sys.platform == "win32":  # each user has a temporary folder of their own
        return Path(tempfile.gettempdir(), "pcasom-classes")
    folder = Path(tempfile.gettempdir(), f"pcasom-classes-{os.getuid()}")
    with suppress(FileNotFoundError):
        found = folder.lstat()
        if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o077:
            raise ValueError(f"The server's folder for classes, {folder.name}, is not private.")
    return folder


def make(code: str) -> Path:
    home().mkdir(0o700, exist_ok=True)
    if sum(map(is_running, home().iterdir())) >= MOST_CLASSES:
        raise ValueError(f"This server holds {MOST_CLASSES} classes already. Try again later.")
    folder = home() / code
    folder.mkdir()
    return folder


def is_running(folder: Path) -> bool:
    return _age(folder / KEY_FILE) < LIFETIME_SECONDS


def remove(folder: Path) -> None:
    """Windows keeps a file that is open, which a later sweep then removes."""
    (folder / KEY_FILE).unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)


def sweep() -> None:
    with suppress(ValueError, OSError):
        for folder in home().iterdir():
            begun = (folder / KEY_FILE).exists() or _age(folder) > MAKING_SECONDS
            if begun and not is_running(folder):
                remove(folder)


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except FileNotFoundError:
        return float("inf")
