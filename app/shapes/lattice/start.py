"""A map's start, which has a node for each place on its lattice or none at all."""

import numpy as np

from pcasom.engine import MAX_MAP_NODES, Cloud, KohonenMap, Method, Points, scattered_start

from ..context import Context
from ..starts import Recipe, StartKind

#: Nodes times variables. A scene must hold a start and four pins of this size.
MAX_MAP_VALUES = 200_000
CRUMPLED = 0.15  # the size of a net that a click lays, as a share of the data's


def kohonen(method: Method) -> KohonenMap:
    if not isinstance(method, KohonenMap):
        raise ValueError("A method whose shape is LatticeStep must be a subclass of KohonenMap.")
    return method


def check_size(method: KohonenMap, variables: int) -> None:
    if len(method.lattice) * variables > MAX_MAP_VALUES:
        raise ValueError(
            f"On {variables:,} variables the desk holds a map of {MAX_MAP_VALUES // variables:,} "
            f"nodes at most, and this one has {len(method.lattice):,}. Make it smaller."
        )


class NetStart(StartKind):
    hint = "Press Learn to start on the principal plane, or click the desk to drop a small net."
    most = MAX_MAP_NODES
    has_recipes = True

    def placed(self, start: Points, place: Points, clicks: int, context: Context) -> Points:
        """The first click lays a small net, and each later one fetches the nearest node."""
        if len(start) == 0:
            return place + CRUMPLED * (self.principal(start, context) - context.centre)
        moved = start.copy()
        moved[np.square(start - place).sum(axis=1).argmin()] = place
        return moved

    def random(self, start: Points, seed: int, context: Context) -> Points:
        return self.made(Recipe("random", seed), context.method, context.cloud)

    def principal(self, start: Points, context: Context) -> Points:
        return self.made(Recipe("pca"), context.method, context.cloud)

    def made(self, recipe: Recipe, method: Method, cloud: Cloud) -> Points:
        check_size(kohonen(method), cloud.dimension)
        if recipe.placing == "pca":
            return method.default_start(cloud, recipe.seed)
        return scattered_start(cloud, len(kohonen(method).lattice), recipe.seed)
