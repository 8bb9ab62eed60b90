"""Scenes as files and links, and addresses written by hand."""

import base64
import copy
import json
import zlib
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest

from pcasom.app.lessons import open_address
from pcasom.app.state import do, links
from pcasom.app.state.actions.opening import open_document
from pcasom.app.state.embedding import Embedding
from pcasom.app.views.picture import picture
from tests.app.helpers import SPIRAL, FakePage, histories, prepared, random_action, stored, text_of

FIXTURES = Path(__file__).parent / "fixtures"
VERSION_1 = json.loads((FIXTURES / "scene-v1.pcasom.json").read_text(encoding="utf-8"))

#: The same in today's format, written out here so that the migration is not its own judge.
OLD_DATA = {k: v for k, v in VERSION_1["data"].items() if k not in ("x_name", "y_name")}
MIGRATED = VERSION_1 | {"version": 2, "data": OLD_DATA | {"names": ["Länge (mm)", "depth"]}}


def opened(query="", fragment=""):
    state = prepared()
    open_address(state, query, fragment)
    state.finish()
    return state


def packed(text):
    return "scene=" + base64.urlsafe_b64encode(zlib.compress(text)).decode()


def from_file():
    state = prepared()
    content = base64.b64encode((FIXTURES / "scene-v1.pcasom.json").read_bytes()).decode()
    do(state, "bring_file", name="scene.pcasom.json", content=content)
    return state


def from_link():
    return opened(fragment=(FIXTURES / "scene-v1.link").read_text().strip().partition("#")[2])


def from_pasted_link():
    state = prepared()
    do(state, "bring_text", value=(FIXTURES / "scene-v1.link").read_text())
    return state


def holds(found, wanted):
    """Whether `found` has all of `wanted`. A later release may store more."""
    if isinstance(wanted, dict):
        return all(holds(found[key], value) for key, value in wanted.items())
    if isinstance(wanted, list):
        return len(found) == len(wanted) and all(map(holds, found, wanted))
    return found == wanted


@pytest.mark.parametrize("opening", [from_file, from_link, from_pasted_link])
def test_version_1_opens_whole_with_the_histories_that_it_had(opening):
    state = opening()
    assert holds(stored(state), MIGRATED)
    recorded = json.loads((FIXTURES / "scene-v1.histories.json").read_text())
    for key, (errors, _) in histories(state).items():
        np.testing.assert_allclose(errors, recorded[key], rtol=1e-7)


@pytest.mark.parametrize("seed", range(25))
def test_any_scene_survives_a_link(seed):
    rng, state = np.random.RandomState(seed), prepared("pearson", seed=seed)
    for _ in range(40):
        verb, arguments = random_action(rng)
        with suppress(ValueError):
            do(state, verb, **arguments)
        state.work(0)
    state.finish()
    state.pointer = None
    again = opened(fragment=links.to_fragment(stored(state)))
    assert stored(again) == stored(state)
    assert histories(again) == histories(state)
    assert picture(again) == picture(state)


def test_a_standard_set_travels_by_name():
    state = opened(f"{SPIRAL}&autoplay=1")
    assert stored(state)["data"] == {"standard": "spiral"}
    assert len(links.to_fragment(stored(state))) < 1000


@pytest.mark.slow
def test_a_large_scene_is_offered_as_a_file_which_opens():
    state = prepared(count=10_000)
    for _ in range(10):
        do(state, "add_random")
    do(state, "open_dialog", name="share")
    assert "Save scene file" in text_of(state, "dialog")
    do(state, "save_scene")
    again = prepared()
    do(
        again,
        "bring_file",
        name="",
        content=base64.b64encode(state.download.text.encode()).decode(),
    )
    np.testing.assert_array_equal(again.scene.data.points, state.scene.data.points)


def test_a_link_cut_anywhere_says_so():
    fragment = links.to_fragment(VERSION_1)
    for length in range(6, len(fragment), 7):
        with pytest.raises(ValueError, match="cut off"):
            opened(fragment=fragment[:length])


@pytest.mark.parametrize("suffix", [".", ")", "%0A", "%29."])
def test_a_link_opens_with_what_mail_adds_to_it(suffix):
    assert holds(stored(opened(fragment=links.to_fragment(VERSION_1) + suffix)), MIGRATED)


@pytest.mark.parametrize(
    ("fragment", "message"),
    [
        (packed(b" " * 50_000_000), "more than 32 MB"),
        (packed(b"[" * 100_000), "damaged"),
        (packed(b"[" + b"[]," * 5_000_000 + b"0]"), "more parts"),
        (packed(b'{"format": "pcasom scene", "version": 3}'), "newer applet"),
        (packed(b'{"x": 1}'), "not a scene"),
        ("scene=" + "A" * 2_000_000, "too long"),
    ],
    ids=["bomb", "deep", "wide", "newer", "foreign", "long"],
)
def test_a_bad_link_gets_its_own_message(fragment, message):
    with pytest.raises(ValueError, match=message):
        opened(fragment=fragment)


@pytest.mark.parametrize(
    "model",
    [
        {"runs": [{}] * 51},
        {"start": [[0, 0]] * 501},
        {"runs": [{"options": {"max_steps": 10**9}}]},
    ],
)
def test_a_scene_cannot_ask_for_more_work_than_the_page_can(model):
    with pytest.raises(ValueError, match="damaged"):
        open_document(prepared(), {**VERSION_1, "models": {"som": model}})


ODDITIES = [None, True, -1, 0, 1, 2.5, 1e59, -1e-300, 1e300, 10**400, "", "x", "\ud800", [], {}]
ODDITIES += [[[0, 0]], [[0, 0], [0, 0]], [[1e59, -1e59], [0, 1]], [0, 0, 1e69], float("nan")]


def slots(node):
    keys = node if isinstance(node, dict) else range(min(len(node), 2))
    for key in keys:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from slots(node[key])


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_a_mangled_scene_opens_or_is_refused_and_nothing_else(seed, caplog):
    rng, outcomes = np.random.RandomState(seed), set()
    for _ in range(50):
        document = copy.deepcopy(VERSION_1)
        found = list(slots(document))
        node, key = found[rng.randint(len(found))]
        if rng.rand() < 0.2:
            del node[key]
        else:
            node[key] = ODDITIES[rng.randint(len(ODDITIES))]
        page = FakePage(fragment=packed(json.dumps(document).encode()))
        refused = page.state.notice is not None
        assert not refused or len(page.state.scene.data.points) == 0
        assert not caplog.records, (key, node)
        outcomes.add(refused)
    assert outcomes == {True, False}


def test_plain_parameters_set_up_a_run():
    state = opened("data=Horseshoe&method=som&nodes=12&radius=1&start=random&show=owners&autoplay")
    assert (state.tab, state.owners, state.model.method.radius) == ("som", True, 1)
    assert len(state.run.steps[-1].nodes) == 12
    assert state.cue.play


def test_a_rule_can_be_named_as_the_method():
    state = opened("data=iris&method=apex&online=1&rate=0.2&fbclid=ignored")
    assert repr(state.model.method).startswith("APEX(components=2, online=True, rate=0.2")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("data=spirl", "spiral"),
        ("method=kmedians", "gsom"),
        ("method=som&radius=x", "whole number"),
    ],
)
def test_a_mistaken_parameter_is_named(query, message):
    with pytest.raises(ValueError, match=message):
        opened(query)


def test_an_embedding_survives_its_address():
    chosen = Embedding(compact=True, tabs=("som", "std"), hide=("menu", "side"), locked=True)
    state = opened(chosen.query() + "&data=ring")
    assert (state.embedding, state.tab, state.scene.source) == (chosen, "som", "ring")


DOCS = Path(__file__).parents[2] / "docs"


def test_the_manuals_scene_opens_as_it_says():
    example = (DOCS / "scenes.md").read_text(encoding="utf-8").split("```json")[1].split("```")[0]
    state = opened(fragment=packed(example.encode()))
    assert (state.tab, state.step_on_view("som"), state.run.method_at(1).radius) == ("som", 2, 1)


def test_the_manuals_addresses_open():
    lines = (DOCS / "embedding.md").read_text(encoding="utf-8").splitlines()
    sources = [opened(line[1:]).scene.source for line in lines if line.startswith("?")]
    assert sources == ["spiral", "penguins", "penguins"]
