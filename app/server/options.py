"""How the applet is to be served."""

from dataclasses import dataclass
from pathlib import Path

DEFAULT_PORT = 5006
MOST_WORKERS = 64
#: In megabytes, for each worker.
DEFAULT_MEMORY = 1000


@dataclass(frozen=True)
class Options:
    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    #: Empty, or a path with a slash before it and none after.
    prefix: str = ""
    workers: int = 1
    memory: int = DEFAULT_MEMORY
    room: bool = False
    browser: bool = False
    lessons: Path | None = None
