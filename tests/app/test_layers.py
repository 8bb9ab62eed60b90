"""Dependencies run one way: views, then state, then engine and datasets."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

from pcasom.app import lessons
from pcasom.app.state.actions import ACTIONS

ROOT = Path(__file__).parents[2]
SCREEN = ("panel", "bokeh", "htpy", "tornado")
LAYERS = [
    "engine",
    "datasets",
    "app/display",
    "app/shapes",
    "app/families",
    "app/state",
    "app/views",
    "app/lessons",
]


def imported(path):
    package = ".".join(("pcasom", *path.parent.relative_to(ROOT).parts))
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def imports(folder):
    return [name for path in (ROOT / folder).rglob("*.py") for name in imported(path)]


def is_within(name, module):
    return f"{name}.".startswith(f"{module}.")


@pytest.mark.parametrize("folder", LAYERS)
def test_a_layer_uses_only_those_below_it(folder):
    below = LAYERS[: LAYERS.index(folder) + 1] if "/" in folder else [folder]
    may_use = tuple(f"pcasom.{layer.replace('/', '.')}" for layer in below)
    own = [name for name in imports(folder) if name.startswith("pcasom")]
    assert own
    assert [name for name in own if not name.startswith(may_use)] == []


@pytest.mark.parametrize("folder", ["engine", "datasets", "app/state"])
def test_only_views_know_the_screen(folder):
    assert [name for name in imports(folder) if name.startswith(SCREEN)] == []


def test_no_module_imports_itself_by_way_of_others():
    paths = [p for top in ("app", "datasets", "engine") for p in (ROOT / top).rglob("*.py")]
    modules = {
        ".".join(("pcasom", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(
            ".__init__"
        ): path
        for path in paths
    }

    def home(name):
        """The module that an imported name is, or is in."""
        return name if name in modules or not name else home(name.rpartition(".")[0])

    uses = {name: set(map(home, imported(path))) - {"", name} for name, path in modules.items()}
    assert uses["pcasom.app.state.state"]
    TopologicalSorter(uses).prepare()


def test_only_the_pages_messages_call_an_action_by_its_name():
    callers = {
        path.relative_to(ROOT).as_posix()
        for path in (ROOT / "app").rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "do"
        if isinstance(node.args[1], ast.Constant)
    }
    assert callers == set()


@pytest.mark.parametrize("folder", ["app/state", "app/views"])
def test_no_layer_calls_an_action_of_the_lessons_by_name(folder):
    theirs = [
        name for name, (act, *_) in ACTIONS.items() if is_within(act.__module__, lessons.__name__)
    ]
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / folder).rglob("*.py"))
    assert theirs
    assert [name for name in theirs if f'"{name}"' in source] == []
