"""A file or pasted text, from its preview to the desk."""

import base64
import re

import numpy as np

from pcasom.datasets import MAX_FILE_BYTES, PointSet
from pcasom.engine.wording import counted

from ...display.frame import PIXELS, Frame
from .. import checks, links
from ..draft import Draft
from ..state import State
from . import opening, points
from .registry import action

SCENE_OPENING = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
SCENE_LINK = re.compile(rf"\s*https?://[^#\s]*#(?={links.PREFIX})")
TOO_LARGE = f"That is more than {MAX_FILE_BYTES >> 20} MB. Keep only the columns and rows you need."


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


def _preview(state: State, draft: Draft) -> None:
    draft = draft.read()
    if not draft.has_hope:
        raise ValueError(draft.refusal)
    state.param.update(draft=draft, dialog="import")


def current_draft(state: State) -> Draft:
    if state.draft is None:
        raise ValueError("Choose the file again.")
    return state.draft


@action
def use_table(state: State) -> None:
    picked = current_draft(state).picked
    if isinstance(picked, str):
        raise ValueError(picked)
    data = picked.point_set
    points.load(state, data, _frame_for(data))
    state.param.update(dialog="", draft=None)
    report = f"Imported {counted(len(data.points), 'point')}"
    if data.variables > 2:
        report += f" of {data.variables:,} variables"
    if picked.sampled_from:
        report += ", a random sample"
    if picked.left_out:
        report += f". Left out {counted(picked.left_out, 'row')} with a missing value"
    narrow, wide = np.sort(np.ptp(data.points, axis=0))[[(data.variables - 1) // 2, -1]]
    dwarfs = f" One column dwarfs the other{'s' * (data.variables > 2)}: try Standardise."
    hint = dwarfs * bool(0 < 30 * narrow < wide and not data.image)
    state.say(f"{report}.{hint}")


def _frame_for(data: PointSet) -> Frame | None:
    """A drawing saved from the desk goes back where it was."""
    drawn = data.names == ("x", "y") and Frame.fitted(data.points).scale < 5
    return PIXELS.holding(data.points) if drawn else None
