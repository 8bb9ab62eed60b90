"""The engine's files import one another in one direction only."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

ENGINE = Path(__file__).parents[2] / "engine"
LAYERS = ["fast", "network", "shapes", "explain", "methods"]


def imports():
    """What each module imports, even if only for its annotations or inside a function."""
    found = {}
    for path in set(ENGINE.rglob("*.py")) - set(ENGINE.rglob("__init__.py")):
        name = ".".join(("engine", *path.relative_to(ENGINE).with_suffix("").parts))
        found[name] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                module = resolve_name(
                    "." * node.level + (node.module or ""), name.rsplit(".", 1)[0]
                )
                found[name] |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    return {name: used & found.keys() for name, used in found.items()}


def test_there_are_no_cycles():
    graph = imports()
    assert "engine.explain.nodes" in graph["engine.methods.som"]
    TopologicalSorter(graph).prepare()


def test_a_folder_uses_only_those_before_it():
    def layer(name):
        return LAYERS.index(name.split(".")[1]) if name.count(".") > 1 else -1

    upwards = [(a, b) for a, used in imports().items() for b in used if layer(b) > layer(a)]
    assert [(a, b) for a, b in upwards if a != "engine.compare"] == [
        ("engine.cloud", "engine.fast.triangle")
    ]
