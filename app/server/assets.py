"""The page's files, read and compressed once and then served from memory."""

import gzip
import hashlib
from dataclasses import dataclass
from pathlib import Path

from ..page import shell

# Not `mimetypes`, which on Windows may call a script plain text, and then no module loads.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class Asset:
    content_type: str
    plain: bytes
    gzipped: bytes

    @classmethod
    def read(cls, path: Path) -> "Asset":
        plain = path.read_bytes()
        content_type = CONTENT_TYPES.get(path.suffix, "application/octet-stream")
        return cls(content_type, plain, gzip.compress(plain, mtime=0))


class Assets:
    def __init__(self) -> None:
        own = {
            path.relative_to(shell.STATIC).as_posix(): path
            for path in sorted(shell.STATIC.rglob("*"))
            if path.is_file()
        }
        self.files = {
            name: Asset.read(path) for name, path in (own | shell.LIBRARY_SCRIPTS).items()
        }
        #: Follows from the contents alone, so that replicas of one release agree on it.
        self.version = hashlib.sha256(
            b"".join(asset.plain for asset in self.files.values())
        ).hexdigest()[:12]
        folder = f"assets/{self.version}"
        #: What the page's template needs.
        self.variables = shell.variables(folder) | {
            "scripts": [f"{folder}/{name}" for name in shell.LIBRARY_SCRIPTS]
        }
