"""The first and last rows of a table in the Import dialog, with what was skipped among them."""

from collections.abc import Iterator, Sequence

import htpy as h
import numpy as np

from pcasom.datasets import Table
from pcasom.datasets.files.cells import Row, clipped
from pcasom.datasets.files.grid import Aside

from ...display.controls import button, does
from ...state.draft import Draft

FIRST_ROWS, LAST_ROWS, SKIPPED_ROWS, COLUMNS, LONGEST_CELL = 4, 2, 3, 30, 40


def columns_on_view(draft: Draft, table: Table) -> range:
    first = draft.first_column if draft.first_column < len(table.titles) else 0
    return range(first, min(first + COLUMNS, len(table.titles)))


def first_lines(rows: Sequence[Row]) -> h.Node:
    """What there is to see of a file in which no table was found."""
    return _framed(
        h.tr[h.th(scope="row")[line], (h.td[clipped(c, LONGEST_CELL)] for c in cells[:COLUMNS])]
        for line, cells in rows[: FIRST_ROWS + LAST_ROWS]
    )


def preview_table(draft: Draft, table: Table) -> h.Node:
    shown, grid = columns_on_view(draft, table), table.grid
    above = [line for line in sorted(grid.aside) if line < min(grid.layout.header, default=0)]
    rows = [
        (_skipped(table, line, len(shown)) for line in above[-SKIPPED_ROWS:]),
        h.tr(".titles")[h.td, (_title(draft, table, index) for index in shown)],
        _body(draft, table, shown, sorted(grid.aside.keys() - above)),
    ]
    return [_framed(rows), _column_bar(draft, table, shown) if len(table.numeric) > 2 else None]


def _framed(rows: h.Node) -> h.Node:
    frame = h.div(".preview", tabindex=0, role="group", aria_label="The first and last rows")
    return frame[h.table[h.tbody[rows]]]


def _title(draft: Draft, table: Table, index: int) -> h.Node:
    title, ticked = clipped(table.titles[index], LONGEST_CELL), index in draft.uses.variables
    tick = h.input(does("tick_column", column=index), type="checkbox", checked=ticked)
    is_numeric = table.columns[index].values is not None
    return h.th(scope="col", class_=_look(draft, index))[
        h.label[tick, title] if is_numeric else title
    ]


def _look(draft: Draft, index: int) -> str | None:
    uses = draft.uses
    return (
        "used"
        if index in uses.variables
        else "named"
        if index in (uses.colour, uses.name)
        else None
    )


def _body(draft: Draft, table: Table, shown: range, aside: list[int]) -> Iterator[h.Node]:
    lines, count = table.grid.lines, table.rows
    ends = {*range(min(FIRST_ROWS, count)), *range(max(0, count - LAST_ROWS), count)}
    rows = {lines[row]: row for row in ends}
    listed = sorted({*rows, *aside[:SKIPPED_ROWS], *aside[-SKIPPED_ROWS:]})
    done = 0
    for line in listed:
        if (between := int(np.searchsorted(lines, line)) - done) > 0:
            yield h.tr(".more")[h.td, h.td(colspan=len(shown))[f"⋮ {between:,} more"]]
        done += between + (line in rows)
        yield (
            _row(draft, table, rows[line], shown)
            if line in rows
            else _skipped(table, line, len(shown))
        )


def _row(draft: Draft, table: Table, row: int, shown: range) -> h.Node:
    columns = table.columns
    gaps = {n for n in draft.uses.variables if np.isnan(np.asarray(columns[n].values)[row])}
    return h.tr(class_="gappy" if gaps else None)[
        _line(table.grid.lines[row], ticked=True),
        (
            h.td(class_="missing" if n in gaps else _look(draft, n))[
                clipped(columns[n].cells[row], LONGEST_CELL)
            ]
            for n in shown
        ),
    ]


def _skipped(table: Table, line: int, width: int) -> h.Node:
    reason, cells = table.grid.aside[line]
    text = clipped("  ".join(filter(None, cells)), 2 * LONGEST_CELL)
    can_return = reason in (Aside.SUMMARY, Aside.CHOSEN)
    return h.tr(".skipped")[
        _line(line, ticked=False) if can_return else h.th(scope="row")[line],
        h.td(colspan=width)[h.s[text], h.i[reason.value]],
    ]


def _line(line: int, ticked: bool) -> h.Node:
    tick = h.input(
        does("tick_line", line=line), type="checkbox", checked=ticked, aria_label=f"Line {line}"
    )
    return h.th(scope="row")[h.label[tick, line]]


def _column_bar(draft: Draft, table: Table, shown: range) -> h.Node:
    count = len(table.titles)
    earlier = max(0, shown.start - COLUMNS) if shown.start else (count - 1) // COLUMNS * COLUMNS
    pages = [
        h.span(".muted")[f"Columns {shown.start + 1:,}–{shown.stop:,} of {count:,}"],
        button("‹", does("show_columns", first=earlier), "small", aria_label="Earlier columns"),
        button(
            "›", does("show_columns", first=shown.stop % count), "small", aria_label="Later columns"
        ),
    ]
    return h.div(".buttons")[
        h.span(".muted")[f"Variables: {len(draft.uses.variables):,}"],
        button("Tick all", does("tick_column", column=None, value=True), "small"),
        button("Untick all", does("tick_column", column=None, value=False), "small"),
        h.span(".gap"),
        pages if count > COLUMNS else None,
    ]
