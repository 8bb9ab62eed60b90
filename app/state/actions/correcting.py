"""The corrections that the preview of a table offers."""

import re
from dataclasses import replace

from pcasom.datasets import CODE_PAGES, Table
from pcasom.datasets.files.grid import Choices
from pcasom.datasets.limits import MAX_LINES

from .. import checks
from ..draft import Draft
from ..state import State
from .importing import current_draft
from .registry import action

MOST_LEFT_OUT = 100_000
SPAN = re.compile(r"(\d{1,8})(?:\s*[-–]\s*(\d{1,8}))?")


def _read_again(state: State, changed: Choices) -> None:
    draft = current_draft(state)
    state.draft = replace(draft, choices=draft.choices | changed).read()


def _table(draft: Draft) -> Table:
    if draft.table is None:
        raise ValueError(draft.refusal)
    return draft.table


def _from_menu(value: object, what: str, highest: int) -> int | None:
    """A menu sends its number as text, or "" for none."""
    text = checks.text(value, what, 8)
    return checks.whole(int(text) if text.isdecimal() else text, what, 0, highest) if text else None


@action
def set_decimal(state: State, value: object) -> None:
    decimal = checks.choice(value, "The decimal mark", (".", ","))
    state.draft = replace(current_draft(state), decimal=decimal).read()


@action
def set_encoding(state: State, value: object) -> None:
    _read_again(
        state, {"encoding": checks.choice(value, "The encoding", ("", *CODE_PAGES)) or None}
    )


@action
def set_sheet(state: State, value: object) -> None:
    _read_again(state, {"sheet": checks.choice(value, "The sheet", current_draft(state).sheets)})


@action
def set_header(state: State, value: object) -> None:
    _read_again(state, {"header": _from_menu(value, "The header's line", MAX_LINES)})


@action
def swap_rows_and_columns(state: State, value: object) -> None:
    """Lines and columns change their meaning, so the choices about them start afresh."""
    draft, swapped = current_draft(state), checks.flag(value, "Swapping")
    choices = draft.choices | {"transpose": swapped, "header": None, "skip": (), "keep": ()}
    state.draft = Draft(draft.name, draft.content, draft.decimal, choices).read()


@action
def tick_line(state: State, line: object, value: object) -> None:
    choices, ticked = current_draft(state).choices, {checks.whole(line, "The line", 1, MAX_LINES)}
    skip, keep = set(choices.get("skip", ())), set(choices.get("keep", ()))
    if checks.flag(value, "The tick"):
        _read_again(state, {"skip": skip - ticked, "keep": keep | ticked})
    else:
        _read_again(state, {"skip": skip | ticked})


@action
def leave_out_lines(state: State, value: object) -> None:
    """`value` is a list as people type it: 4, 10-12."""
    text = checks.text(value, "The list of lines")
    spans = [sorted((int(first), int(last or first))) for first, last in SPAN.findall(text)]
    if SPAN.sub("", text).strip(",; ") or sum(b - a + 1 for a, b in spans) > MOST_LEFT_OUT:
        raise ValueError(f"Name up to {MOST_LEFT_OUT:,} lines by their numbers, like 4, 10-12.")
    _read_again(state, {"skip": {line for a, b in spans for line in range(a, b + 1)}})


@action
def tick_column(state: State, column: object, value: object) -> None:
    """With no `column`, every column that the reader takes for a variable."""
    draft = current_draft(state)
    table, ticked = _table(draft), set(draft.uses.variables)
    if column is None:
        named = set(table.roles.variables) | ticked
    else:
        named = {checks.whole(column, "The column", 0, len(table.titles) - 1)}
    ticked = ticked | named if checks.flag(value, "The tick") else ticked - named
    variables = tuple(index for index in table.numeric if index in ticked)
    state.draft = replace(draft, own_uses=replace(draft.uses, variables=variables))


@action
def set_column(state: State, role: object, value: object) -> None:
    draft = current_draft(state)
    uses, column = draft.uses, _from_menu(value, "The column", len(_table(draft).titles) - 1)
    role = checks.choice(role, "The role", ("x", "y", "colour", "name"))
    if role in ("x", "y"):
        if column is None or len(uses.variables) != 2:
            raise ValueError("Tick two columns to choose which is x and which is y.")
        pair = list(uses.variables)
        if column == pair["yx".index(role)]:
            pair.reverse()  # taking the other axis's column swaps the two
        pair["xy".index(role)] = column
        uses = replace(uses, variables=tuple(pair))
    else:
        # A class or a name is no measurement.
        others = tuple(index for index in uses.variables if index != column)
        uses = replace(uses, variables=others) if len(others) >= 2 else uses
        uses = replace(uses, colour=column) if role == "colour" else replace(uses, name=column)
    state.draft = replace(draft, own_uses=uses)


@action
def set_images(state: State, value: object) -> None:
    state.draft = replace(current_draft(state), is_image=checks.flag(value, "The tick"))


@action
def show_columns(state: State, first: object) -> None:
    draft = current_draft(state)
    last = len(_table(draft).titles) - 1
    state.draft = replace(draft, first_column=checks.whole(first, "The column", 0, last))
