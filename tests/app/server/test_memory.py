"""What a visitor can still do once the process's memory budget is spent."""

import numpy as np
import pytest

from pcasom.app.lessons import Library
from pcasom.app.server import memory
from tests.app.helpers import FakePage, table_text

BUDGET = 500


class Page(FakePage):
    def send(self, message, finish=True):
        if "hello" in message:
            self.visit = memory.BoundedVisit(Library.load(), memory.Budget(BUDGET))
        super().send(message, finish)

    @property
    def refused(self):
        return memory.FULL in self.regions["status"]

    @property
    def count(self):
        return len(self.state.scene.data.points)


@pytest.fixture
def use(monkeypatch):
    def set_used(megabytes):
        monkeypatch.setattr(memory, "_used", lambda: megabytes * 1e6)

    monkeypatch.setattr(memory, "_tidy", lambda: None)
    set_used(BUDGET - 1)
    return set_used


@pytest.fixture
def large(use):
    page = Page().act("choose", name="count", value=10_000).act("add_random").act("add_random")
    return page.act("choose", name="tab", value="som")


def test_new_large_work_is_refused_whatever_asks_for_it(use, large):
    text = table_text(np.random.default_rng(0).normal(size=(10_000, 2)))
    use(BUDGET + 1)
    scene, undo = large.state.scene, large.undo
    for verb, arguments in [
        *((verb, {}) for verb in ("add_random", "learn", "compare_starts")),
        ("load_standard", {"name": "digits"}),
        ("bring_text", {"value": text}),
    ]:
        assert large.act(verb, **arguments).refused, verb
        assert (large.state.scene, large.state.job, large.undo) == (scene, None, undo)

    use(BUDGET - 1)
    assert large.act("learn").state.run.has_result


def test_small_work_goes_on_and_large_work_can_be_undone_and_saved(use, large):
    use(BUDGET + 1)
    assert Page("data=spiral&method=som").act("learn").state.run.has_result
    assert large.act("clear_all").act("undo").count == 20_000
    assert large.act("save_points").update["download"]


def test_large_work_returns_within_a_margin_and_past_it_stays_in_its_page(use, large):
    use(BUDGET + 1)
    assert Page(kept=large.kept).count == 20_000
    use(2 * BUDGET)
    assert Page(kept=large.kept).update is None


def test_the_budget_is_of_this_process(monkeypatch):
    assert memory.Budget(1).is_spent()
    assert not memory.Budget(100_000).is_spent()
