"""Files that state their own layout: those of Save data, and Weka's ARFF."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .cells import Row
from .delimited import lines_of, split_rows
from .layout import HEAD_ROWS, Layout
from .writing import COLOUR_COLUMN, NAME_COLUMN

Declared = tuple[Iterator[Row], Layout]

_RELATION = re.compile(r"(\s*+%.*+)*+\s*+@relation\b", re.IGNORECASE)
_WORD = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+"|[^\s,{}%]++"""
_ATTRIBUTE = re.compile(rf"\s*@attribute\s+({_WORD})\s*(.*)", re.IGNORECASE)


def read_saved(text: str) -> Declared | None:
    """Any row's name, its variables (spelt 1.0, never 1), its colour, and any label of that."""
    with suppress(ValueError):
        names, *rows = (row for _, row in islice(split_rows(text[: 2**20], ",", True), HEAD_ROWS))
        end = names.index(COLOUR_COLUMN, max(2, len(names) - 2))
        texts = {0} if end > 2 and names[0] == NAME_COLUMN else set()
        first, *_ = rows = [row for row in rows if len(row) == len(names)]
        labels = {(row[end], row[-1]) for row in rows if row[-1]}
        is_spelt = all(re.search(r"\d[-.e]", cell) for cell in first[len(texts) : end])
        if is_spelt and first[end].isdigit() and len(dict(labels)) == len(labels):
            layout = Layout(names, [1], 2, len(names), texts={*texts, end + 1}, is_saved=True)
            return islice(split_rows(text, ","), 1, None), layout
    return None


def read_arff(text: str) -> Declared | None:
    if not _RELATION.match(text):
        return None
    lines, names, kinds = enumerate(lines_of(text), start=1), [], []
    for _, line in lines:
        if line.lstrip().lower().startswith("@data"):
            break
        if attribute := _ATTRIBUTE.match(line):
            names += _words(attribute[1])
            kinds.append(attribute[2])
    nominal = {index for index, kind in enumerate(kinds) if kind.startswith("{")}
    # A sparse row, in braces, lists only what differs from 0 or from a column's first class.
    unlisted = ["".join(_words(kind)[:1]) if kind.startswith("{") else "0" for kind in kinds]

    def cells(line: str) -> list[str]:
        if not line.lstrip().startswith("{"):
            return _words(line)
        listed = dict(zip(*[iter(_words(line))] * 2, strict=False))
        return [listed.get(str(index), cell) for index, cell in enumerate(unlisted)]

    return ((n, cells(line)) for n, line in lines), Layout(names, [], 0, len(names), texts=nominal)


def _words(text: str) -> list[str]:
    words = filter(None, re.findall(rf"%.*|({_WORD})", text))
    return [re.sub(r"\\(.)", r"\1", word[1:-1]) if word[0] in "'\"" else word for word in words]
