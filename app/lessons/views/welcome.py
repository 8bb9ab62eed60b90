"""What an empty desk offers: to draw, to see an example, or to begin the course."""

import htpy as h

from ...display.controls import button, does
from ...families import FAMILIES
from ...views.region import view
from ..lesson_state import LessonState


@view
def invitation(state: LessonState) -> h.Node:
    scene, embedding = state.scene, state.embedding
    in_use = len(scene.data.points) or any(len(model.start) for model in scene.models.values())
    if in_use or embedding.locked:
        return None
    headline = "Click or drag here to draw points"
    if state.tab in FAMILIES:
        headline = "First draw some points on the Data set tab"
    elif state.tab == "std":
        headline = "Pick a shape or a real data set"
    first = next(iter(state.library.lessons), None)
    offers = [
        button("Play an example", does("play_example"), "primary")
        if "som" in embedding.tabs
        else None,
        button("Start lesson 1", does("open_lesson", name=first))
        if first and "menu" not in embedding.hide
        else None,
    ]
    return (
        h.div[
            h.p(".question")["Which fits a cloud of points better: a line, or a chain that bends?"],
            h.strong[headline],
            h.div(".buttons")[offers],
        ]
        if not state.course.open
        else h.div[h.strong[headline]]
    )
