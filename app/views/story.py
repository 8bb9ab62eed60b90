"""The step's caption, and the curve of FVU by step."""

import htpy as h
import numpy as np

from pcasom.engine import GROWTH_MARK, SOM, STOP_2011_MARK, ChainStep, NeuralStep, chain_length

from ..display.caching import rendered_once
from ..display.charts import Series, curve_chart
from ..display.controls import button, card, does, live
from ..display.marks import Style
from ..state import State
from ..state.families import FAMILIES
from ..state.run import Run
from .region import view

MARK_LEGENDS = {GROWTH_MARK: "a node was added", STOP_2011_MARK: "the 2011 applet stops"}
BRUSH_HINTS = {
    "point": "Each click adds one point, and a drag leaves a trail of them.",
    "scatter": "Each click scatters points inside the circle. Drag to spray.",
    "erase": "Click or drag to remove the points inside the circle.",
    "move": "Drag a point or a node.",
}
NO_POINTS = "There is nothing to learn from yet. Draw points on the Data set tab."
RISEN = (
    "The FVU has risen, because neighbours pull the chain's ends inwards. "
    "More nodes, or a smaller radius in Options, would fit closer."
)


@view
def story(state: State) -> h.Node:
    family, run = state.family, state.run
    if state.tab == "std":
        return None
    if state.tab not in FAMILIES and not run.legs:
        after = "When the data is ready, open a method's tab and press Learn."
        return card("Draw your data", h.p(".caption")[BRUSH_HINTS[state.brush], " ", after])
    if not run.legs:
        ready = [live(f"{family.key}.caption"), " Press Learn."] if run.steps else None
        hint = family.starts.hint if state.working.cloud else NO_POINTS
        return card(family.label, h.p(".caption")[ready or hint], _study(state))
    finished = run.has_result
    return card(
        f"{family.label}, this step",
        live(f"{family.key}.caption", h.p, class_="caption", id="caption"),
        [_curve(run, family.colour), h.p("#stop.muted")[h.b["Stopped: "], run.stop]]
        if finished
        else None,
        h.p(".muted")[RISEN] if finished and _has_shrunk(run) else None,
        h.div(".buttons")[
            button("Restart", does("restart"), "small", title="Drop the history, keep the start"),
            button("Pin", does("pin"), "small", title="Keep this result to compare with the next"),
            _study(state),
        ]
        if finished
        else None,
        corner=live(f"{family.key}.nodes", class_="muted", id="node-count"),
    )


def _has_shrunk(run: Run) -> bool:
    """Whether a SOM's neighbourhood has left it shorter and worse than it began."""
    first, last, method = run.steps[0], run.steps[-1], run.method_at(len(run.steps) - 1)
    if not (isinstance(first, ChainStep) and isinstance(last, ChainStep)):
        return False
    pulls = isinstance(method, SOM) and method.radius > 0
    shorter = chain_length(last.nodes) < chain_length(first.nodes)
    return pulls and shorter and run.fvu[-1] > 1.01 * run.fvu[0]


def _study(state: State) -> h.Node:
    if not state.family.starts.counted:
        return None
    title = "Learn from the PCA start and from many random ones"
    return button("Compare starts", does("compare_starts"), "small", title=title)


@rendered_once
def _curve(run: Run, colour: str) -> h.Node:
    marked = [number for number, step in enumerate(run.steps) if step.mark]
    last = run.steps[-1]
    legend: h.Node = None
    if marked and run.steps[marked[0]].mark in MARK_LEGENDS:
        legend = [h.i(".tick"), MARK_LEGENDS[run.steps[marked[0]].mark]]
    elif isinstance(last, NeuralStep) and last.iteration >= len(run.steps):
        legend = [f"{last.iteration:,} iterations in {len(run.steps) - 1} steps"]
    height = 64 if isinstance(last, NeuralStep) else 96  # the network's own curves come below
    series = Series(100 * np.array(run.fvu), Style(colour, width=1.8))
    return [
        h.h3["FVU by step", h.span(".legend")[legend] if legend else None],
        curve_chart("FVU by step", [series], height=height, unit="%", marked=marked, numbered=True),
    ]
