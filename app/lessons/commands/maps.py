"""Commands for a Kohonen map's start and its own view."""

from pcasom.engine import MAX_SEED

from ...shapes.starts import Recipe
from ...state import State, checks
from ...state.scene import Model
from ...state.settings import MAP_PICTURES, PLACINGS
from .. import words
from .registry import command


@command("init pca|random [SEED]")
def _init(state: State, placing: str, seed: str = "0") -> None:
    if not state.shape.starts.has_recipes:
        raise ValueError("Only a Kohonen map takes “init”. Choose that method first.")
    chosen = checks.whole(words.whole(seed), "A seed", 0, MAX_SEED)
    recipe = Recipe(words.known(placing, "a way to place nodes", PLACINGS), chosen)
    method = state.model.method
    start = state.shape.starts.made(recipe, method, state.cloud)
    state.commit_model(Model(method, start, chosen, recipe=recipe))


@command("map PICTURE [large]")
def _map(state: State, picture: str, size: str = "") -> None:
    state.param.update(
        map=True,
        map_picture=words.known(picture, "a picture of a map", MAP_PICTURES),
        map_large=bool(size and words.known(size, "a size", ["large"])),
    )
