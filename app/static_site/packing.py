"""Sets of files, by their paths with forward slashes, and the archives that carry them."""

import gzip
import hashlib
import io
import json
import zipfile
from pathlib import Path

Files = dict[str, bytes]


def read_folder(folder: Path) -> Files:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_folder(folder: Path, files: Files) -> None:
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def unzipped(content: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {entry.filename: archive.read(entry) for entry in archive.infolist()}


def zipped(files: Files) -> bytes:
    """Stored and undated: it travels compressed as a whole, and must not vary between builds."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def joined(files: Files) -> bytes:
    """A line of JSON with the names and sizes, then the contents. scripts/archives.js reads it."""
    names = sorted(files)
    index = json.dumps([[name, len(files[name])] for name in names]).encode()
    return b"".join([index, b"\n", *(files[name] for name in names)])


def archive(files: Files) -> bytes:
    """Compressed here, because many hosts compress nothing but text."""
    return gzip.compress(joined(files), mtime=0)


def fingerprint(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
