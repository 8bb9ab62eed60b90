"""The rows of a file gathered into columns, with a list of the rows that were set aside."""

import re
from array import array
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import chain, dropwhile, islice, takewhile, zip_longest
from typing import TypedDict

from ..limits import MAX_CELLS, MAX_COLUMNS, MAX_VARIABLES
from .cells import Cells, Row, is_missing
from .layout import HEAD_ROWS, SPACES, Layout, find_layout, is_comment, is_value

_BLOCK_CELLS = 50_000
_MOST_LISTED = 1000
_BLANK_OR_RULE = re.compile(r"[-=:+]{3,}|")
_SUMMARY = re.compile(
    r"(((grand|sub) ?)?(totals?|totale|totaal|sum|summe|gesamt|итого|合计|合計)|mean|average|avg"
    r"|median|mittelwert|moyenne|s\.?d|std?\.? ?dev|std|standard (deviation|error)|var(iance)?"
    # These also name people and things, so they count only beside the others, or set apart.
    r"|(?P<doubtful>min(imum)?|max(imum)?|range|mode|count|n|sem?|cv|\d\d%))\.?( \(.*\))?:?",
    re.IGNORECASE,
)


class Aside(StrEnum):
    """Why a line is no row of the table."""

    ABOVE = "above the data"
    REMARK = "remark"
    REPEAT = "repeated header"
    SUMMARY = "summary"
    CHOSEN = "your choice"


class Choices(TypedDict, total=False):
    """What the user has settled. Lines count from 1, after any swap of rows and columns."""

    sheet: str | None
    encoding: str | None
    header: int | None  # the line that names the columns, or 0 if none does
    skip: Collection[int]
    keep: Collection[int]  # although they look like summaries
    transpose: bool


@dataclass
class Grid:
    """A name may be "". `lines[i]` is the line of the file, or row of the sheet, behind row i."""

    layout: Layout
    names: list[str] = field(default_factory=list)
    columns: list[Cells] = field(default_factory=list)
    lines: "array[int]" = field(default_factory=lambda: array("i"))
    aside: dict[int, tuple[Aside, list[str]]] = field(default_factory=dict)

    def set_aside(self, row: Row, reason: Aside) -> None:
        if len(self.aside) < _MOST_LISTED or reason is Aside.SUMMARY:
            self.aside[row[0]] = reason, row[1]


def filled(rows: Iterable[Row], most: int | None = MAX_COLUMNS + 1) -> Iterator[Row]:
    """Stripped, and without the rows that are empty or only rule a line. `most` cuts them."""
    for line, cells in rows:
        padded = len(cells) > MAX_VARIABLES and not any(cells[MAX_VARIABLES:])
        cells = [*map(str.strip, cells[: MAX_VARIABLES if padded else most])]
        text = "".join(cells)
        if text and (text[-1] not in "-=:+" or not all(map(_BLANK_OR_RULE.fullmatch, cells))):
            yield line, cells


def transposed(rows: Iterable[Row]) -> Iterator[Row]:
    """Each column as a row, without the comments and short titles, which belong to no column."""
    table, widest = [], 0
    for _, cells in filled(rows, None):
        if not is_comment(cells[0]):
            table.append(cells)
        if len(table) * (widest := max(widest, len(cells))) > MAX_CELLS // 5:
            raise ValueError("This table is too large to swap its rows and columns.")
    width = max((sum(map(bool, cells)) for cells in table), default=0)
    table = list(dropwhile(lambda cells: 2 * sum(map(bool, cells)) <= width, table))
    if len(table) > 1 and len(table[0]) + 1 == len(table[1]):
        table[0].insert(0, "")  # R names no column for its row names
    return enumerate(map(list, zip_longest(*table, fillvalue="")), start=1)


def gather(rows: Iterator[Row], separator: str, choices: Choices, layout: Layout | None) -> Grid:
    """A workbook's separator is "". A file that declares its `layout` needs no guessing."""
    grid, header = Grid(layout or Layout([], [], 0, 0)), choices.get("header")
    rows = _chosen(rows, grid, header or 0, set(choices.get("skip", ())))
    if layout:
        rows = ((line, _fitted(line, cells, layout.width, separator)) for line, cells in rows)
    else:
        head = _head(rows, grid)
        if header and [line for line, _ in head[:1]] != [header]:
            raise ValueError(f"Line {header} is empty or left out, so it cannot be the header.")
        grid.layout = find_layout(head, separator, header)
        rows = _body(chain(head, rows), grid, separator)
        rows = _without_summaries(rows, grid, choices.get("keep", ()))
    _fill(grid, rows)
    return grid


def _chosen(rows: Iterator[Row], grid: Grid, header: int, skip: Collection[int]) -> Iterator[Row]:
    for row in rows:
        if row[0] < header or row[0] in skip:
            grid.set_aside(row, Aside.CHOSEN if row[0] in skip else Aside.ABOVE)
        else:
            yield row


def _head(rows: Iterator[Row], grid: Grid) -> list[Row]:
    """The first rows. Of the comments that open a file, only the last few can be a header."""
    head = list(islice(rows, HEAD_ROWS + 3))
    while len(head) > 3 and all(is_comment(cells[0]) for _, cells in head[:4]):
        grid.set_aside(head.pop(0), Aside.ABOVE)
        head += islice(rows, 1)
    return head


def _body(rows: Iterable[Row], grid: Grid, separator: str) -> Iterator[Row]:
    names, start, following = grid.layout.names, grid.layout.start, grid.layout.start
    # Under commas the header rules, or "1,5,2,5" below "x,y" would pass for four columns.
    width = len(names) if separator == "," and names else grid.layout.width
    for row in rows:
        line, cells = row
        if line < start:
            if line not in grid.layout.header:
                grid.set_aside(row, Aside.ABOVE)
        elif cells == names:
            grid.set_aside(row, Aside.REPEAT)
        elif (cells[0][:1] in "#%/" and is_comment(cells[0])) or (
            (len(cells) == 1 or line > following) and _is_remark(cells)
        ):
            grid.set_aside(row, Aside.REMARK)
        else:
            following = line + 1
            yield row if len(cells) == width else (line, _fitted(line, cells, width, separator))


def _is_remark(cells: list[str]) -> bool:
    first, *others = filter(None, cells)
    return not (others or is_value(first) or is_missing(first))


def _fitted(line: int, cells: list[str], width: int, separator: str) -> list[str]:
    """A row of another width. It comes back empty where its values cannot be placed."""
    if len(cells) > width or separator == SPACES:
        cells = cells[:1] + list(takewhile(lambda cell: not is_comment(cell), cells[1:]))
    if any(cells[width:]) and sum(map(is_value, cells)) >= 2:
        kind = {SPACES: "space", "\t": "tab", ",": "comma", ";": "semicolon"}.get(separator, "bar")
        raise ValueError(
            f"Line {line} has {len(cells)} values, but the table has {width} columns. Name every "
            f"column, and put quotation marks round any value that holds a {kind}."
        )
    is_lost = any(cells[width:]) or (separator == SPACES and len(cells) < width)
    return [""] if is_lost else cells[:width]


def _without_summaries(rows: Iterator[Row], grid: Grid, keep: Collection[int]) -> Iterator[Row]:
    """Hold back rows with labels such as Total, and set them aside if they end the table."""
    held: list[Row] = []
    labels: set[str] = set()
    is_sure, last = False, 0
    for row in rows:
        label = row[1][0] or next(filter(None, row[1]), "")
        summary = label not in labels and _SUMMARY.fullmatch(label)  # a word used twice is a group
        is_apart, last = row[0] > last + 1, row[0]
        is_remark = held and len(held) < HEAD_ROWS and not any(map(is_value, row[1]))
        if held and not is_remark and (not summary or (is_apart and not is_sure)):
            yield from held
            held, is_sure = [], False
        if summary:
            is_sure = is_sure or is_apart or not summary["doubtful"]
            labels.add(label)
        if summary or is_remark:
            held.append(row)
        else:
            yield row
    for row in held:
        if is_sure and grid.layout.start < held[0][0] and row[0] not in keep:
            grid.set_aside(row, Aside.SUMMARY)
        else:
            yield row


def _fill(grid: Grid, rows: Iterator[Row]) -> None:
    if (width := max(grid.layout.width, 1)) > MAX_COLUMNS:
        advice = "Keep those you need or, if each is a point, swap rows and columns."
        raise ValueError(f"The table has more than {MAX_COLUMNS:,} columns. {advice}")
    blocks: list[list[str]] = [[] for _ in range(width)]
    while batch := list(islice(rows, _BLOCK_CELLS // max(50, width))):
        numbers, cells = zip(*batch, strict=True)
        grid.lines.extend(numbers)
        if len(grid.lines) * width > MAX_CELLS:
            raise ValueError(f"The table has more than {MAX_CELLS:,} cells. Keep less of it.")
        for column, block in zip_longest(blocks, zip_longest(*cells, fillvalue="")):
            column.append("\0".join(block or [""] * len(batch)))
    if not grid.lines:
        raise ValueError("There are no rows under the header. Each point needs a row of numbers.")
    for name, column in zip_longest(grid.layout.names, blocks, fillvalue=""):
        if name or any(block.strip("\0") for block in column):
            grid.names.append(name)
            grid.columns.append(Cells(tuple(column), len(grid.lines)))
