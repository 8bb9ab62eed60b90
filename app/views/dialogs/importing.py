"""The Import dialog: choose or paste a table, then pick its columns."""

import htpy as h

from pcasom.datasets import CODE_PAGES, MAX_POINTS, Table
from pcasom.engine.wording import counted

from ...display.controls import button, does, select
from ...state import State
from ...state.draft import Draft
from .registry import dialog_page

ENCODINGS = {"": "Unicode or Western", **CODE_PAGES}
PREVIEW_ROWS, PREVIEW_COLUMNS, LONGEST_CELL = 5, 30, 40


@dialog_page("import", "Import")
def importing(state: State) -> h.Node:
    draft = state.draft
    if draft is None:
        return _chooser()
    if draft.table is None:
        return [
            h.p[draft.question],
            h.div(".buttons.closing")[
                button("Decimal point: 1.5", does("set_decimal", mark=".")),
                button("Decimal comma: 1,5", does("set_decimal", mark=",")),
            ],
        ]
    return _preview(draft, draft.table)


def _chooser() -> h.Node:
    return [
        h.label(".drop")[
            h.strong["Choose a file, or drop one anywhere on the page"],
            h.span(".muted")["CSV, TSV, text, xlsx or a scene file, up to 10 MB"],
            h.input(type="file", data_file=True),
        ],
        h.label(".stacked")[
            "Or paste a table",
            h.textarea("#pasted", rows=4, spellcheck="false", placeholder="x, y\n1.5, 2\n3, 4.2"),
        ],
        h.div(".buttons.closing")[button("Preview", {"data-paste": "pasted"}, "primary")],
    ]


def _preview(draft: Draft, table: Table) -> h.Node:
    names = {str(n): name[:LONGEST_CELL] for n, name in enumerate(table.names)}
    numeric = {str(n): names[str(n)] for n in table.numeric}
    colour = "" if draft.colour is None else str(draft.colour)
    sheets = {name: name for name in table.sheets}
    used = (draft.x, draft.y, draft.colour)

    def cells(element: h.Element, row: list[str]) -> h.Node:
        return h.tr[
            (
                element(class_="used" if n in used else None)[cell[:LONGEST_CELL]]
                for n, cell in enumerate(row)
                if n < PREVIEW_COLUMNS or n in used
            )
        ]

    return [
        h.p[h.b[draft.name], f": {counted(table.rows, 'row')}"],
        h.div(".preview", tabindex=0, role="group", aria_label="The first rows")[
            h.table[
                h.thead[cells(h.th, list(table.names))],
                h.tbody[(cells(h.td, row) for row in table.preview(PREVIEW_ROWS))],
            ]
        ],
        h.div(".buttons.columns")[
            select("Sheet", sheets, table.sheet or "", does("set_sheet"))
            if len(sheets) > 1
            else None,
            select("Encoding", ENCODINGS, draft.encoding or "", does("set_encoding"))
            if draft.may_be_garbled
            else None,
            select("x", numeric, str(draft.x), does("set_column", role="x")),
            select("y", numeric, str(draft.y), does("set_column", role="y")),
            select("Colour", {"": "none", **names}, colour, does("set_column", role="colour")),
        ],
        (h.p(".muted")[note] for note in table.notes),
        _outcome(draft),
    ]


def _outcome(draft: Draft) -> h.Node:
    picked = draft.picked
    if isinstance(picked, ValueError):
        return h.p(".refusal")[str(picked)]
    report, label = f"{counted(len(picked.point_set.points), 'point')}.", "Put on the desk"
    if picked.sampled_from:
        report = (
            f"The desk holds {MAX_POINTS:,} points, and this table has {picked.sampled_from:,}."
        )
        label = f"Use a random sample of {MAX_POINTS:,}"
    if picked.left_out:
        report += f" Left out: {counted(picked.left_out, 'row')} with a missing value."
    return h.div(".buttons.closing")[
        h.span("#outcome.gap")[report], button(label, does("use_table"), "primary")
    ]
