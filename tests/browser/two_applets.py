"""A page of somebody else's, for test_component.py: two applets among Panel's widgets."""

import panel as pn

from pcasom.app.applet import Applet

first = Applet(css_classes=["first"], height=700)
second = Applet([[0, 0], [1, 2], [4, 3]], css_classes=["second"], width=640, height=900)


def summary(points, history):
    return f"Python has {len(points)} points and {len(history) if history else 'no'} records"


def load_square(_):
    first.points = [[0, 0], [0, 1], [1, 0], [1, 1]]


pn.Column(
    pn.Row(
        pn.widgets.TextInput(label="Notes"),
        pn.widgets.Button(label="Load a square", on_click=load_square),
        pn.bind(summary, first.param.points, first.param.history),
    ),
    first,
    second,
    sizing_mode="stretch_width",
).servable(title="My page")
