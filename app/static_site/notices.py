"""The licences of everything that a site bundles, as one text."""

from pathlib import Path

from ..page import shell
from .libraries import installed, is_licence
from .packing import Files, read_folder
from .runtime import PYODIDE_VERSION, PYTHON_VERSION

#: For the parts that are published without a licence file.
TEXTS = Path(__file__).parent / "licences"
DATA = "pcasom/datasets/standard/data/LICENCES.md"
PREFACE = f"""\
This site is pcasom, with the software that it runs on. Their licences follow.

Pyodide {PYODIDE_VERSION} is included unchanged, under the Mozilla Public License 2.0. Its source is
at https://github.com/pyodide/pyodide. It holds Python {PYTHON_VERSION}, built with Emscripten. The
notices of the software within Python are at https://docs.python.org/{PYTHON_VERSION}/license.html.
"""


def notices(packages: Files) -> bytes:
    bundled = packages | installed("bokeh")  # for its script
    texts = read_folder(TEXTS) | {name: bundled[name] for name in bundled if is_licence(name)}
    texts |= {path.name: path.read_bytes() for path in shell.STATIC.glob("vendor/*LICENSE*")}
    sections = sorted({**texts, DATA: packages[DATA]}.items())
    rule = "=" * 79
    headed = (f"\n{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in sections)
    return PREFACE.encode("utf-8-sig") + b"".join(headed)  # hosts seldom name a text's encoding
