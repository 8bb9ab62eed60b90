"""The table of each model's error."""

from collections.abc import Iterator
from dataclasses import dataclass

import htpy as h

from ..display.controls import button, does, live
from ..display.figures import percent
from ..display.marks import Style
from ..display.svg import swatch
from ..shapes import shape_of
from ..state import State
from ..state.readings import exact_fvu, own_line_fvu, pin_scores
from .overlay_marks import EXACT, OWN_LINE, pin_style
from .region import view

MEANING = "Fraction of variance unexplained: 0% is a perfect fit, and 100% no better than the mean"


@dataclass(frozen=True)
class Row:
    """A line of the tableau. One with a `key` follows that family's step on view."""

    name: str
    style: Style
    fvu: float | None
    key: str = ""
    #: Says so where the figure is not a result: "start", or "step 2".
    stage: str = ""


def _stage(state: State, key: str) -> str:
    """The history in focus has its step under the desk."""
    run, step = state.runs[key], state.step_on_view(key)
    if run.steps and not run.legs:
        return "start"
    return f"step {step}" if key != state.focus and step < len(run.steps) - 1 else ""


def tableau_rows(state: State) -> Iterator[Row]:
    for key, family in state.families.items():
        run, method = state.runs[key], state.scene.models[key].method
        if run.steps:
            fvu, style = run.fvu[state.step_on_view(key)], shape_of(method).sample(family.look)
            yield Row(method.title, style, fvu, key, _stage(state, key))
    for score in pin_scores(state):
        stage = "" if score.pin.step is None else f"step {score.pin.step}"
        yield Row(score.pin.label, pin_style(score.pin), score.fvu, stage=stage)
    cloud = state.working.spread_cloud
    if state.shows("own_line") and cloud:
        yield Row("Your line", OWN_LINE, own_line_fvu(state))
        yield Row("Exact PCA", EXACT, exact_fvu(cloud))


@view
def tableau(state: State) -> h.Node:
    rows = list(tableau_rows(state))
    if not rows:
        return None
    shown = state.show_error
    switch = does("choose", name="show_error", value=not shown)
    lines = (
        h.tr[
            h.th(scope="row", data_stage=row.stage or None)[swatch(row.style), row.name],
            live(f"{row.key}.fvu", h.td) if row.key else h.td[percent(row.fvu)],
        ]
        for row in rows
    )
    caption = h.caption[h.abbr(title=MEANING)["FVU"], h.span[", the variance unexplained"]]
    return [
        h.table[caption, h.tbody[lines]] if shown else None,
        button("Hide error" if shown else "Show error", switch, "small quiet"),
    ]
