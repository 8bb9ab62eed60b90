"""The rows of a file gathered into columns, without its titles, comments and totals."""

import re
from array import array
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, takewhile, zip_longest

from ..limits import MAX_CELLS, MAX_COLUMNS
from .cells import Cells, Row, clipped, is_missing
from .layout import HEAD_ROWS, SPACES, Layout, find_layout, is_comment, is_value, preamble_length

_BLOCK_CELLS = 20_000
_BLANK_OR_RULE = re.compile(r"[-=:+]{3,}|")
_TOTAL = re.compile(
    r"((grand|sub) ?)?"
    r"(totals?|totale|totaal|sum|summe|gesamt|mean|average|median|итого|合计|合計):?",
    re.IGNORECASE,
)
_SUMMARY_ROWS = 5


@dataclass(frozen=True)
class Grid:
    """A name may be "". `lines[i]` is the line of the file, or row of the sheet, behind row i."""

    names: list[str]
    columns: list[Cells]
    lines: "array[int]"
    notes: list[str]


def gather(rows: Iterable[Row], separator: str | None, header: list[str] | None = None) -> Grid:
    """`header` is given for Save data's own files, which need no guessing."""
    filled = _filled(rows)
    notes: list[str] = []
    if header:
        body = _body(islice(filled, 1, None), Layout(header, 0, len(header)), separator)
        return _columns(body, header, notes)
    head = _head(filled)
    if skipped := preamble_length(head):
        head = head[skipped:]
        notes.append(f"The table starts on line {head[0][0]}. The numbers above it are left out.")
    layout = find_layout(head, separator)
    if layout.doubt:
        notes.append(layout.doubt)
    body = _without_totals(_body(chain(head, filled), layout, separator), notes)
    return _columns(body, layout.names, notes)


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for line, cells in rows:
        if len(cells) > MAX_COLUMNS:
            if any(cells[MAX_COLUMNS:]):
                raise ValueError(
                    f"Line {line} has more than {MAX_COLUMNS:,} columns. "
                    "Give each point a row, and keep only the columns that you need."
                )
            cells = cells[:MAX_COLUMNS]
        cells = [*map(str.strip, cells)]
        text = "".join(cells)
        if text and (text[-1] not in "-=:+" or not all(map(_BLANK_OR_RULE.fullmatch, cells))):
            yield line, cells


def _head(rows: Iterator[Row]) -> list[Row]:
    """The first rows. Of the comments that open a file, only the last few can be a header."""
    comments: list[Row] = []
    for row in rows:
        if not is_comment(row[1][0]):
            return [*comments, row, *islice(rows, HEAD_ROWS)]
        comments = [*comments[-2:], row]
    return comments


def _body(rows: Iterable[Row], layout: Layout, separator: str | None) -> Iterator[Row]:
    """The data, without comments, one-cell remarks and repeats of the header."""
    # Under commas the header rules, or "1,5,2,5" below "x,y" would pass for four columns.
    width = len(layout.names) if separator == "," and layout.names else layout.width
    following = layout.start
    for line, cells in rows:
        if line < layout.start or cells == layout.names:
            continue
        if cells[0].startswith(("#", "%", "/")) and is_comment(cells[0]):
            continue
        if len(cells) == 1 and not (is_value(cells[0]) or is_missing(cells[0])):
            # A workbook stores a label with no values as one cell, but sets its remarks apart.
            is_label = separator is None and line == following
            if not is_label:
                continue
        following = line + 1
        if len(cells) != width and separator is not None:
            cells = _fitted(line, cells, width, separator)
        yield line, cells


def _fitted(line: int, cells: list[str], width: int, separator: str) -> list[str]:
    """A row of another width. It comes back empty where its values cannot be placed."""
    if len(cells) > width or separator == SPACES:
        cells = cells[:1] + list(takewhile(lambda cell: not is_comment(cell), cells[1:]))
    if any(cells[width:]):
        if sum(map(is_value, cells)) < 2:
            return [""]
        kind = {SPACES: "space", "\t": "tab", ",": "comma", ";": "semicolon"}.get(separator, "bar")
        raise ValueError(
            f"Line {line} has {len(cells)} values, but the table has {width} columns. Name every "
            f"column, and put quotation marks round any value that holds a {kind}."
        )
    return [""] if separator == SPACES and len(cells) < width else cells[:width]


def _without_totals(rows: Iterator[Row], notes: list[str]) -> Iterator[Row]:
    """Hold back rows labelled as totals, and drop them if they turn out to end the table."""
    held: list[Row] = []
    is_group = False
    for row in rows:
        if not is_group and _TOTAL.fullmatch(row[1][0] or next(filter(None, row[1]), "")):
            held.append(row)
            is_group = len(held) > _SUMMARY_ROWS
        elif held:
            # The word also labels rows within the table, so it names a group.
            is_group = is_group or any(map(is_value, row[1]))
            held.append(row)
        else:
            yield row
        if is_group and held:
            yield from held
            held = []
    notes.extend(
        f"Line {line} (“{clipped(next(filter(None, cells)))}”) sums up the table and is left out."
        for line, cells in held
        if any(map(is_value, cells))
    )


def _columns(rows: Iterator[Row], names: list[str], notes: list[str]) -> Grid:
    blocks: list[list[str]] = [[] for _ in names]
    sizes: list[int] = []
    lines = array("i")
    while batch := list(islice(rows, _BLOCK_CELLS // max(20, len(blocks)))):
        numbers, cells = zip(*batch, strict=True)
        lines.extend(numbers)
        joined = ["\0".join(column) for column in zip_longest(*cells, fillvalue="")]
        if len(lines) * max(len(joined), len(blocks)) > MAX_CELLS:
            raise ValueError(
                f"The table has more than {MAX_CELLS:,} cells. Keep only the columns that you need."
            )
        blocks += [["\0" * (size - 1) for size in sizes] for _ in joined[len(blocks) :]]
        joined += ["\0" * (len(batch) - 1)] * (len(blocks) - len(joined))
        for column, block in zip(blocks, joined, strict=True):
            column.append(block)
        sizes.append(len(batch))
    if not lines:
        raise ValueError("There are no rows under the header. Each point needs a row with x and y.")
    names = names + [""] * (len(blocks) - len(names))
    kept = [i for i, name in enumerate(names) if name or any(b.strip("\0") for b in blocks[i])]
    columns = [Cells(tuple(blocks[i]), len(lines)) for i in kept]
    return Grid([names[i] for i in kept], columns, lines, notes)
