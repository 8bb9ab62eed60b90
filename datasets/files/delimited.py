"""Text split into rows and cells, by the separator that makes the best table of it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, dropwhile, islice

from .cells import Row
from .layout import HEAD_COLUMNS, HEAD_ROWS, SPACES, is_comment, is_value

# In order of preference: a comma is the likeliest to be part of a cell.
_SEPARATORS = ("\t", ";", "|", ",", SPACES)
_DECLARED = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t]*[\r\n]', re.IGNORECASE)
_HOLDS_SEPARATOR = re.compile("[;|,]")
_IN_BRACKETS = re.compile(
    r"^[ \t]*+(?:array\()?[(\[]++((?:[-−+.,;\de \t]|nan|inf)++)[)\]]++,?[ \t]*+(?=\r?$)",
    re.MULTILINE | re.IGNORECASE,
)
_MEGABYTE = 2**20
_END = "\0"


def lines_of(text: str) -> Iterator[str]:
    # Pasted text can hold half of a surrogate pair, which no page or file could carry.
    stream = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    for line in stream:
        if len(line) > 4 * _MEGABYTE:
            raise ValueError("A line is longer than 4 MB. Give each point a line of its own.")
        yield line


def split_rows(text: str, separator: str, exactly: bool = False) -> Iterator[Row]:
    """Every row that has cells, with the number of its first line. The text must hold no NUL."""
    lines = lines_of(text)
    if separator == SPACES:
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    # An unclosed quote swallows the end mark, which gives it away.
    reader = csv.reader(chain(lines, [_END]), delimiter=separator, skipinitialspace=not exactly)
    line = 1
    with suppress(csv.Error):
        for cells in reader:
            if cells and _END in cells[-1]:
                if cells == [_END]:
                    return
                break
            if cells:
                yield line, cells
            line = reader.line_num + 1
    raise ValueError(
        f"A cell on line {line} is far too long or never ends. Look for an unclosed quotation mark."
    )


def unbracketed(text: str) -> str:
    """Lines such as (1, 2), or [1 2] from NumPy, without the brackets that hide their ends."""
    return _IN_BRACKETS.sub(r"\1", text) if _IN_BRACKETS.search(text, 0, _MEGABYTE) else text


def find_separator(text: str) -> str:
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = filter(str.strip, lines_of(text[:_MEGABYTE]))
    sample = "".join(islice(dropwhile(is_comment, lines), HEAD_ROWS))
    return max(_SEPARATORS, key=lambda separator: _fitness(sample, separator))


def _fitness(sample: str, separator: str) -> tuple[int, int, bool]:
    """How many rows line up, how many hold a point, and whether they hold nothing but values."""
    rows: list[list[str]] = []
    with suppress(ValueError):  # the sample may end inside quotes
        rows.extend(cells[:HEAD_COLUMNS] for _, cells in split_rows(sample, separator))
    widths: Counter[int] = Counter()
    first_of_width: dict[int, int] = {}
    points = words = 0
    for index, cells in enumerate(rows):
        if len(cells) < 2 or is_comment(cells[0]):
            continue
        others = [cell for cell in map(str.strip, cells) if not is_value(cell)]
        values = len(cells) - len(others)
        points += values >= 2
        # Spaces also cut up "1, 2, 3", but they leave the commas behind.
        if values and not (separator == SPACES and any(map(_HOLDS_SEPARATOR.search, others))):
            widths[len(cells)] += 1
            first_of_width.setdefault(len(cells), index)
            words += sum(map(bool, others))
    if not widths:
        return 0, points, False
    [(width, regular)] = widths.most_common(1)
    first = first_of_width[width]
    headed = first > 0 and len(rows[first - 1]) == width
    # Only spaces need this to beat a comma, as in "1,5 2,5".
    return regular + headed, points, not words or separator in "\t;|"
