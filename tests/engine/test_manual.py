"""The manual's examples run, and its figures are today's."""

import re
from functools import cache
from pathlib import Path

import pytest

from pcasom.datasets import SHAPES, standard
from pcasom.engine import SOM, compare_starts
from tests.benchmarks.starts_table import STUDIED

DOCS = Path(__file__).parents[2] / "docs"


@cache
def examples(page):
    """The names that a page's examples leave behind."""
    names = {"__name__": __name__}
    for code in re.findall(r"```python\n(.*?)```", (DOCS / page).read_text("utf-8"), re.S):
        exec(code, names)
    return names


def test_the_python_examples_run():
    names = examples("python.md")
    assert names["history"][-1].nodes.shape == (20, 2)
    assert names["replay"].fvu[-1] == pytest.approx(names["result"].random_fvu.min())


@pytest.mark.parametrize("name", STUDIED)
def test_the_table_of_starts_is_for_todays_shapes(name):
    points = standard(name)
    fvu = compare_starts(SOM(radius=3), points, nodes=30, tries=1).pca_fvu
    row = f"| {SHAPES[name].label} | {len(points)} | {100 * fvu:#.3g} |"
    assert row in (DOCS / "starts.md").read_text("utf-8")


def test_the_examples_beyond_pca_give_the_shapes_that_they_say():
    names = examples("beyond-pca.md")
    assert names["sources"].shape == (360, 2)
    assert names["arms"].weights(names["cross"]).shape == (360, 4)
