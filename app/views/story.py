"""The step's caption, the curve of FVU by step, and the pictures of the shape on view."""

from typing import Any

import htpy as h

from pcasom.engine import Cloud

from ..display.caching import rendered_once
from ..display.charts import Series, curve_chart
from ..display.controls import button, card, does, live, toggle
from ..display.marks import Style
from ..families import FAMILIES
from ..shapes import Shape
from ..state import State
from ..state.readings import reading
from ..state.run import Run
from .moves import moves_card
from .region import view

BRUSH_HINTS = {
    "point": "Each click adds one point, and a drag leaves a trail of them.",
    "scatter": "Each click scatters points inside the circle. Drag to spray.",
    "erase": "Click or drag to remove the points inside the circle.",
    "move": "Drag a point or a node.",
}
NO_POINTS = "There is nothing to learn from yet. Draw points on the Data set tab."
FOLLOW_TIP = "Learn again at once whenever points are drawn, dragged or erased"


@view
def story(state: State) -> h.Node:
    key, run, title = state.focus, state.run, state.model.method.title
    if state.tab == "std":
        return None
    if state.course.open and not run.legs:  # the lesson says what to do
        compare = _compare_button(state) if "study" in state.asked else None
        return card(title, compare, plain=True) if compare else None
    if state.tab not in FAMILIES and not run.legs:
        return _about_the_data(state)
    if not run.legs:
        ready = [live(f"{key}.caption"), " Press Learn."] if run.steps else None
        return card(
            title, h.p(".caption")[ready or _hint(state)], _compare_button(state), plain=True
        )
    if run.done and not run.steps:  # Follow met points that this method cannot use
        return card(title, h.p(".refusal")[run.stop], plain=True)
    seen = reading(state)
    remark = state.shape.remark(seen) if seen and run.has_result else ""
    outcome = [
        _curve(run, state.cloud, state.shape, state.family.look.colour, state.asked)
        if run.done
        else None,
        # The player fills it at the last step only.
        live(f"{key}.ending", h.p, id="stop", class_="muted"),
        h.p(".muted")[remark] if remark else None,
        h.div(".buttons")[
            button("Restart", does("restart"), "small", title="Drop the history, keep the start"),
            button(
                "Pin", does("pin"), "small", title="Keep this step to compare with the next run"
            ),
            toggle(state, "follow", "chip", title=FOLLOW_TIP),
            _compare_button(state),
        ],
    ]
    return card(
        f"{title}, this step",
        h.div(".captions", data_longest=_longest_caption(run))[
            live(f"{key}.caption", h.p, id="caption")
        ],
        outcome if run.has_result else None,
        corner=live(f"{key}.size", class_="muted", id="node-count"),
    )


def _longest_caption(run: Run) -> str:
    return max((step.caption for step in run.steps), key=len, default="")


def _about_the_data(state: State) -> h.Node:
    if state.lens.planar:
        after = "When the data is ready, open a method's tab and press Learn."
        return card(
            "Draw your data", h.p(".caption")[BRUSH_HINTS[state.brush], " ", after], plain=True
        )
    turning = "Drag to turn it." if state.lens.projection.turnable else "A third lets you turn it."
    return card(
        f"{state.variables:,} variables",
        h.p(".caption")[
            f"The desk shows a flat view of the cloud. Choose its axes on the desk. {turning} "
            "Point at a point for its name. Every method learns on all the variables."
        ],
        plain=True,
    )


def _hint(state: State) -> str:
    if state.working.cloud is None:
        return NO_POINTS
    if state.lens.planar:
        return state.shape.starts.hint
    return f"Press Learn. It uses all {state.variables:,} variables, whichever the desk shows."


def _compare_button(state: State) -> h.Node:
    if not state.shape.compares_starts:
        return None
    title = "Learn from the PCA start and from many random ones"
    return button("Compare starts", does("compare_starts"), "small", title=title)


@rendered_once
def _curve(run: Run, cloud: Cloud, shape: Shape[Any], colour: str, asked: frozenset[str]) -> h.Node:
    with_marks = shape.shows_marks(asked)
    marked = [number for number, step in enumerate(run.steps) if step.mark and with_marks]
    legend, curve = shape.curve_legend(run.steps) if with_marks else None, shape.curve(run, cloud)
    series, height = [Series(curve.values, Style(colour, 1.8))], shape.curve_height
    return [
        h.h3[curve.title, h.span(".legend")[legend] if legend else None],
        curve_chart(
            curve.title, series, height=height, unit=curve.unit, marked=marked, numbered=True
        ),
    ]


@view
def diagram(state: State) -> h.Node:
    seen = reading(state) if state.tab != "std" else None
    return state.shape.cards(seen) if seen else None


@view
def pictures(state: State) -> h.Node:
    """The cards of the toggles that are on."""
    cloud = state.working.spread_cloud
    if cloud is None or state.tab == "std":
        return None
    shown, context, seen = state.shown_overlays, state.context(), reading(state)
    cards = [state.shape.overlay_card(name, context, seen) for name in shown]
    return [moves_card(state, cloud) if "moves" in shown else None, cards]
