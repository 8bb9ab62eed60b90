"""The pinned runtime: Pyodide from npm and compiled libraries from pip, fetched once and cached."""

import hashlib
import importlib.util
import os
import sys
import tarfile
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from platformdirs import user_cache_dir

from .packing import Files, unzipped
from .tools import find_tool, run_tool

PYODIDE_VERSION = "314.0.8"
PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
NUMPY_SHA256 = "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
CALAMINE_SHA256 = "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603"

#: Python's, in the worker and in the build's rehearsal.
ENVIRONMENT = {
    "PYTHONDONTWRITEBYTECODE": "1",
    "PYTHONOPTIMIZE": "2",  # as the bytecode is compiled, or numpy.ma looks for docstrings
    "PYTHONPATH": "/packages",
}


@dataclass(frozen=True)
class Package:
    name: str
    sha256: str
    #: Leaves one file in the folder that it is run in.
    command: Callable[[], list[str]]


def _npm_pack() -> list[str]:
    return [find_tool("npm"), "pack", f"pyodide@{PYODIDE_VERSION}"]


def _pip_download(requirement: str) -> list[str]:
    pip = [sys.executable, "-m", "pip"] if importlib.util.find_spec("pip") else [find_tool("pip")]
    target = ["--platform", PLATFORM, "--python-version", PYTHON_VERSION, "--only-binary=:all:"]
    return [*pip, "download", "--no-deps", "--no-input", *target, requirement]


def _wheel(name: str, version: str, sha256: str) -> Package:
    command = partial(_pip_download, f"{name}=={version}")
    return Package(f"{name}-{version}-{PLATFORM}.whl", sha256, command)


#: The libraries that are not pure Python.
WHEELS = (
    _wheel("numpy", "2.6.0", NUMPY_SHA256),
    _wheel("python-calamine", "0.12.0", CALAMINE_SHA256),
)
PYODIDE = Package(f"pyodide-{PYODIDE_VERSION}.tgz", PYODIDE_SHA256, _npm_pack)


def fetch(download: Package) -> Path:
    cache = Path(os.environ.get("PCASOM_CACHE") or user_cache_dir("pcasom", appauthor=False))
    cached = cache / download.name
    if cached.is_file() and _sha256(cached) == download.sha256:
        return cached
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as folder:
        run_tool(download.command(), Path(folder), f"{download.name} could not be downloaded")
        for path in Path(folder).iterdir():
            if path.is_file() and _sha256(path) == download.sha256:
                return path.replace(cached)
    raise ValueError(
        f"The download of {download.name} does not have the expected checksum, so it was not used."
    )


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def pyodide_files() -> Files:
    with tarfile.open(fetch(PYODIDE)) as archive:
        streams = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): stream.read() for name, stream in streams if stream}


def wheel_files() -> Files:
    files: Files = {}
    for wheel in WHEELS:
        files |= unzipped(fetch(wheel).read_bytes())
    return files
