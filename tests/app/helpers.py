"""Ways to drive the applet with no browser."""

import base64
import html
import json
import re
import zlib

import numpy as np

from pcasom.app.lessons import LessonState, Library
from pcasom.app.state import do, scene_format
from pcasom.app.views import VIEWS
from pcasom.app.visit import Visit

#: The spiral experiment: 2,603 steps.
SPIRAL = "data=spiral&method=gsom&max_nodes=208&fvu_percent=0.01"


def prepared(data=None, tab=None, seed=0, **settings):
    state = LessonState(Library.load(), seed)
    if isinstance(data, str):
        do(state, "load_standard", name=data)
    elif data is not None:
        bring(state, data)
    for name, value in {**({"tab": tab} if tab else {}), **settings}.items():
        do(state, "choose", name=name, value=value)
    return state


def table_text(points, header="x,y"):
    return "\n".join([header, *(f"{x!r},{y!r}" for x, y in np.asarray(points, float).tolist())])


def bring(state, points, header="x,y"):
    do(state, "bring_text", value=table_text(points, header))
    do(state, "use_table")


def click(state, *places):
    for place in places:
        do(state, "stroke", path=[place], tap=True)


def drag(state, start, *path):
    name = str(state.new_seed())
    for previous, place in zip([start, *path], path, strict=False):
        do(state, "stroke", id=name, previous=previous, path=[place])


def learned(state):
    do(state, "learn")
    state.finish()
    return state.run


def text_of(state, region):
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", VIEWS[region].html(state))).split())


def stored(state):
    return json.loads(json.dumps(scene_format.encode(state)))


def fragment_in(state, dialog):
    """That of the link which a dialog offers."""
    state.address = state.address or "http://example.test/"
    do(state, "open_dialog", name=dialog)
    return re.search(r'value="[^"#]*#([^"]+)"', VIEWS["dialog"].html(state))[1]


def histories(state):
    state.finish()
    return {key: (run.fvu, run.stop) for key, run in state.runs.items()}


def unpacked(reply):
    """A reply's update, and the block that holds its arrays."""
    text, block = reply["json"], reply["block"] or b""
    if isinstance(text, bytes):
        text, block = zlib.decompress(text), zlib.decompress(block)
    return json.loads(text), block


class FakePage:
    """The browser's side of the conversation, as static/outbox.js keeps it."""

    def __init__(
        self, query="", fragment="", kept=None, undo=(), seed=0, answers=None, library=None
    ):
        """Pages that are given one dict of `answers` are tabs of one browser."""
        self.visit, self.number = Visit(library or Library.load()), 0
        self.regions, self.films, self.update, self.block = {}, {}, None, b""
        self.scene, self.points, self.drawn, self.bytes_received = None, b"", b"", 0
        self.undo, self.answers = list(undo), {} if answers is None else answers
        hello = {"hello": 1, "seed": seed, "address": "http://example.test/", "query": query}
        self.points = base64.b64decode(kept["points"]) if kept else b""
        hello["answers"] = dict(self.answers)
        self.send({**hello, "fragment": fragment, "kept": kept, "undo": self.undo})

    def reconnected(self):
        return FakePage(kept=self.kept, undo=self.undo, answers=self.answers)

    @property
    def state(self):
        return self.visit.state

    @property
    def kept(self):
        return {"scene": self.scene, "points": base64.b64encode(self.points).decode()}

    def act(self, verb, finish=True, **arguments):
        self.number += 1
        self.send({"number": self.number, "do": verb, "args": arguments}, finish)
        return self

    def send(self, message, finish=True):
        self.visit.post(message)
        while self.visit.has_work if finish else self.visit.has_mail:
            if reply := self.visit.turn():
                self._take(reply)

    def array(self, where):
        return np.frombuffer(self.block, where["array"], where["length"], where["offset"])

    def _spliced(self, old, splice):
        return (
            old[: splice["head"]]
            + self.array(splice["middle"]).tobytes()
            + old[len(old) - splice["tail"] :]
        )

    def _undo_step(self, step):
        if not isinstance(step, dict):
            return self.undo[step] if isinstance(step, int) else step
        middle = self.points[step["head"] : len(self.points) - step["tail"]]
        return f'{step["opening"]}{base64.b64encode(middle).decode()}"}}'

    def _take(self, reply):
        self.update, self.block = unpacked(reply)
        self.bytes_received += len(reply["json"]) + len(reply["block"] or b"")
        self.regions |= self.update["regions"]
        self.films |= self.update["films"]
        self.scene = self.update.get("keptScene", self.scene)
        if writes := self.update["answers"]:
            self.answers |= writes["put"]
            for key in writes["drop"]:
                self.answers.pop(key, None)
        steps = self.update.get("keptUndo", self.undo)
        self.undo = [self._undo_step(step) for step in steps]
        if "keptPoints" in self.update:
            self.points = self._spliced(self.points, self.update["keptPoints"])
        if "points" in self.update:
            self.drawn = self._spliced(self.drawn, self.update["points"]["rows"])


def random_action(rng):
    """Something that a visitor might do next, as (verb, arguments)."""

    def pick(*choices):
        return choices[rng.randint(len(choices))]

    def place():
        return rng.uniform([-20, -20], [627, 420]).tolist()

    overlay = pick("residuals", "owners", "exact_axes", "regression", "projections", "formula")
    return pick(
        *[("stroke", {"path": [place()], "tap": True})] * 3,
        *[("choose", {"name": "tab", "value": pick("data", "pca", "som", "gsom", "neural", "std")})]
        * 4,
        *[("learn", {})] * 4,
        ("stroke", {"previous": place(), "path": [place(), place()]}),
        ("choose", {"name": "brush", "value": pick("point", "scatter", "erase", "move")}),
        ("choose", {"name": "colour", "value": pick(0, 3, 5)}),
        *[("choose", {"name": overlay, "value": pick(True, True, False)})] * 2,
        (
            "choose",
            {"name": pick("own_line", "show_error", "projector"), "value": pick(True, False)},
        ),
        ("load_standard", {"name": pick("pearson", "anscombe-4", "iris", "ring", "line")}),
        ("load_standard", {"name": pick("pearson", "iris-all", "slab")}),
        ("set_axis", {"index": pick(0, 1, 2), "value": pick("v1", "v3", "pc1", "pc2", "")}),
        ("tune", {"name": "components", "value": pick(1, 3)}),
        (
            "choose",
            {
                "name": pick("loadings", "reconstruction", "covariance", "moves", "follow"),
                "value": pick(True, False),
            },
        ),
        ("set_rule", {"value": pick("som", "kmeans")}),
        ("set_rule", {"value": pick("hebb", "oja", "subspace", "deflation", "sanger", "apex")}),
        (
            "set_option",
            pick({"name": "radius", "value": pick(0, 2)}, {"name": "max_nodes", "value": 6}),
        ),
        (
            "set_option",
            pick(
                {"name": "rate", "value": pick(0.3, 10)},
                {"name": "components", "value": pick(1, 2)},
            ),
        ),
        ("set_option", {"name": "centring", "value": pick(True, False)}),
        ("set_nodes", {"value": pick(0, 1, 7)}),
        ("show_step", {"key": pick("pca", "som", "gsom", "neural"), "step": pick(0, 1, 5)}),
        ("standardise", {"value": pick(True, False)}),
        ("point_at", {"place": place()}),
        ("open_dialog", {"name": pick("", "", "share", "options")}),
        ("save_picture", {"kind": "svg"}),
        ("unpin", {"index": 0}),
        *[
            (verb, {})
            for verb in ("random_init", "pca_init", "remove_init", "restart", "pin", "stop")
        ],
        *[
            (verb, {})
            for verb in ("undo", "undo", "redo", "add_random", "save_script", "save_history")
        ],
        (pick("clear_all", "add_random", "add_random"), {}),
    )
