"""The Import dialog: choose or paste a table, see how it was read, and correct that."""

from collections.abc import Iterator

import htpy as h

from pcasom.datasets import CODE_PAGES, MAX_FILE_BYTES, Picked, Table
from pcasom.datasets.files.cells import clipped
from pcasom.datasets.files.notes import doubts_on, line_spans, set_aside
from pcasom.engine.wording import counted

from ...display.caching import rendered_once
from ...display.controls import button, checkbox, does, select
from ...state import State
from ...state.draft import Draft
from .import_picture import picture
from .import_table import LONGEST_CELL, columns_on_view, first_lines, preview_table
from .registry import dialog_page

ENCODINGS = {"": "Unicode or Western", **CODE_PAGES}
MARKS = {".": "Point: 1.5", ",": "Comma: 1,5"}


@dialog_page("import", "Import")
def importing(state: State) -> h.Node:
    return _preview(state.draft) if state.draft else _chooser()


def _chooser() -> h.Node:
    kinds = f"CSV, TSV, text, xlsx, ARFF or a scene file, up to {MAX_FILE_BYTES >> 20} MB"
    return [
        h.label(".drop")[
            h.strong["Choose a file, or drop one anywhere on the page"],
            h.span(".muted")[kinds],
            h.input(type="file", data_file=True),
        ],
        h.label(".stacked")[
            "Or paste a table",
            h.textarea("#pasted", rows=4, spellcheck="false", placeholder="x, y\n1.5, 2\n3, 4.2"),
        ],
        h.div(".buttons.closing")[button("Preview", {"data-paste": "pasted"}, "primary")],
    ]


@rendered_once
def _preview(draft: Draft) -> h.Node:
    table, picked = draft.table, draft.picked
    size = f": {counted(table.rows, 'row')}" if table else None
    return h.div(".import")[
        h.p[h.b[clipped(draft.name, 80)], size],
        preview_table(draft, table) if table else first_lines(draft.first_rows),
        h.div(".corrections")[
            h.div(".menus")[_column_choices(draft, table) if table else None, _reading(draft)],
            picture(picked.point_set) if isinstance(picked, Picked) else None,
        ],
        h.div(".buttons.closing.footer")[_note(draft, table) if table else None, _outcome(draft)],
    ]


def _reading(draft: Draft) -> h.Node:
    """These choices stay within reach even when no table is found."""
    choices, header = draft.choices, draft.choices.get("header")
    found = draft.table.grid.layout.header if draft.table and header is None else None
    automatic = "" if found is None else f" (line {found[0]})" if found else " (none)"
    lines = {
        str(line): clipped(f"Line {line}: {', '.join(filter(None, cells[:9]))}", LONGEST_CELL)
        for line, cells in draft.first_rows
    }
    headers = {"": f"Automatic{automatic}", "0": "None", **lines}
    skipped = ", ".join(line_spans(choices.get("skip", ())))
    return [
        select("Sheet", {name: name for name in draft.sheets}, draft.sheet, does("set_sheet"))
        if len(draft.sheets) > 1
        else None,
        select("Encoding", ENCODINGS, choices.get("encoding") or "", does("set_encoding"))
        if draft.may_be_garbled
        else None,
        select("Header row", headers, "" if header is None else str(header), does("set_header")),
        h.label(".field")[
            h.span["Leave out lines"],
            h.input(does("leave_out_lines"), type="text", value=skipped, placeholder="4, 10-12"),
        ],
        checkbox(
            "Swap rows and columns", choices.get("transpose", False), does("swap_rows_and_columns")
        ),
        select("Decimal mark", MARKS, draft.decimal, does("set_decimal"))
        if draft.decimal
        else None,
    ]


def _column_choices(draft: Draft, table: Table) -> h.Node:
    uses, picked, side = draft.uses, draft.picked, draft.image_side
    # Thousands of variables would make these menus useless.
    far = set(uses.variables if len(uses.variables) > 2 else ()) - set(
        columns_on_view(draft, table)
    )
    titles = {n: clipped(t, LONGEST_CELL) for n, t in enumerate(table.titles) if n not in far}
    numeric = {str(n): titles[n] for n in table.numeric if n in titles}
    any_column = {"": "None"} | {str(n): title for n, title in titles.items()}

    def menu(label: str, role: str, columns: dict[str, str], chosen: int | None) -> h.Node:
        shown = "" if chosen is None else str(chosen)
        return select(label, columns, shown, does("set_column", role=role))

    is_image = isinstance(picked, Picked) and picked.point_set.image is not None
    return [
        [menu(axis, axis, numeric, n) for axis, n in zip("xy", uses.variables, strict=True)]
        if len(uses.variables) == 2
        else None,
        menu("Colour", "colour", any_column, uses.colour),
        menu("Row names", "name", any_column, uses.name),
        checkbox(f"Rows are {side} × {side} images", is_image, does("set_images"))
        if side
        else None,
    ]


def _note(draft: Draft, table: Table) -> h.Node:
    """Everything that is left out, once, and then any doubt."""
    uses, grid, picked = draft.uses, table.grid, draft.picked
    left_out = [*set_aside(grid), *_unused_columns(draft, table)]
    if isinstance(picked, Picked) and picked.left_out:
        left_out.append(f"{counted(picked.left_out, 'row')} with a missing value")
    doubts = doubts_on(grid, table.columns, uses.variables)
    sentences = [f"Left out: {'; '.join(left_out)}."] * bool(left_out) + doubts
    return h.p(".note", tabindex=0)[" ".join(sentences)] if sentences else None


def _unused_columns(draft: Draft, table: Table) -> Iterator[str]:
    """A phrase for each reason, such as "“id” (identifier)"."""
    uses, roles = draft.uses, table.roles
    unused = set(range(len(table.titles))) - {*uses.variables, uses.colour, uses.name}
    kinds = {"identifier": roles.identifiers, "many gaps": roles.gappy, "not ticked": table.numeric}
    for reason, columns in {**kinds, "text": list(unused)}.items():
        found = sorted(unused.intersection(columns))
        unused -= set(found)
        names = ", ".join(f"“{clipped(table.titles[n], LONGEST_CELL)}”" for n in found[:3])
        if found:
            yield names + f" and {len(found) - 3:,} more" * (len(found) > 3) + f" ({reason})"


def _outcome(draft: Draft) -> h.Node:
    picked = draft.picked
    if isinstance(picked, str):
        marks = [
            button("Decimal point: 1.5", does("set_decimal", value=".")),
            button("Decimal comma: 1,5", does("set_decimal", value=",")),
        ]
        if draft.asks_decimal:
            return [h.p(".gap")[picked], marks]
        return h.p(".refusal.gap", role="alert")[picked]
    rows, variables = picked.sampled_from or len(picked.point_set.points), len(draft.uses.variables)
    report, label = counted(rows, "point"), "Put on the desk"
    report += f" of {variables:,} variables." if variables > 2 else "."
    if picked.sampled_from:
        taken, columns = picked.point_set.points.shape
        report += " That is more than the desk holds."
        label = f"Use a random sample of {taken:,}" + f" × {columns:,}" * (columns < variables)
    return [h.span("#outcome.gap")[report], button(label, does("use_table"), "primary")]
