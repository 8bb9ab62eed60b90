"""A file or pasted text, from its preview to the desk."""

import base64
import re
from dataclasses import replace

import numpy as np

from pcasom.datasets import CODE_PAGES, MAX_FILE_BYTES, PointSet
from pcasom.engine.wording import counted

from ...display.frame import PIXELS, Frame
from .. import checks, links
from ..draft import Draft
from ..state import State
from . import opening, points
from .registry import action

SCENE_OPENING = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
SCENE_LINK = re.compile(rf"\s*https?://[^#\s]*#(?={links.PREFIX})")
TOO_LARGE = "That is more than 10 MB. Keep only the columns and rows that you need."


@action
def refuse_size(state: State) -> None:
    """The page checks a file's size itself, and sends this in its place."""
    raise ValueError(TOO_LARGE)


@action
def bring_file(state: State, name: object, content: object) -> None:
    """`content` is the file in base64."""
    points.require_unlocked(state)
    data = base64.b64decode(checks.text(content, "A file", 2 * MAX_FILE_BYTES))
    if len(data) > MAX_FILE_BYTES:
        raise ValueError(TOO_LARGE)
    if SCENE_OPENING.match(data):
        _open_scene(state, links.from_text(data))
    else:
        _preview(state, Draft(checks.text(name, "A file's name"), data))


@action
def bring_text(state: State, value: object) -> None:
    points.require_unlocked(state)
    text = checks.text(value, "Pasted text", MAX_FILE_BYTES)
    if link := SCENE_LINK.match(text):
        _open_scene(state, links.from_fragment(text[link.end() :]))
    else:
        _preview(state, Draft("Pasted text", text))


def _open_scene(state: State, document: object) -> None:
    opening.open_document(state, document)
    state.param.update(dialog="", draft=None)


def _preview(state: State, draft: Draft, sheet: str | None = None) -> None:
    state.param.update(draft=draft.read(sheet), dialog="import")


def _draft(state: State) -> Draft:
    if state.draft is None:
        raise ValueError("Choose the file again.")
    return state.draft


@action
def set_decimal(state: State, mark: object) -> None:
    decimal = checks.choice(mark, "The decimal mark", (".", ","))
    _preview(state, replace(_draft(state), decimal=decimal))


@action
def set_encoding(state: State, value: object) -> None:
    encoding = checks.choice(value, "The encoding", ("", *CODE_PAGES))
    _preview(state, replace(_draft(state), encoding=encoding or None))


@action
def set_sheet(state: State, value: object) -> None:
    _preview(state, _draft(state), checks.text(value, "The sheet"))


@action
def set_column(state: State, role: object, value: object) -> None:
    """`value` is the column's number as text, or "" for no colour."""
    draft = _draft(state)
    numbers = [str(n) for n in range(len(draft.table.names) if draft.table else 0)]
    if role == "colour" and value == "":
        state.draft = replace(draft, colour=None)
        return
    column = int(checks.choice(value, "The column", numbers))
    match checks.choice(role, "The role", ("x", "y", "colour")):
        case "x":
            state.draft = replace(draft, x=column)
        case "y":
            state.draft = replace(draft, y=column)
        case _:
            state.draft = replace(draft, colour=column)


@action
def use_table(state: State) -> None:
    picked = _draft(state).picked
    if isinstance(picked, ValueError):
        raise picked
    data = picked.point_set
    points.load(state, data, _frame_for(data))
    state.param.update(dialog="", draft=None)
    report = f"Imported {counted(len(data.points), 'point')}"
    if picked.sampled_from:
        report += f", a random sample of {picked.sampled_from:,}"
    if picked.left_out:
        report += f". Left out {counted(picked.left_out, 'row')} with a missing value"
    narrow, wide = sorted(np.ptp(data.points, axis=0))
    hint = " One column dwarfs the other: try Standardise." * bool(0 < 30 * narrow < wide)
    state.say(f"{report}.{hint}")


def _frame_for(data: PointSet) -> Frame:
    """A drawing saved from the desk goes back where it was."""
    fitted = Frame.fitted(data.points)
    drawn = (data.x_name, data.y_name) == ("x", "y") and fitted.scale < 5
    return PIXELS.holding(data.points) if drawn else fitted
