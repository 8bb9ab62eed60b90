"""The tabs of methods. A new method of a known shape is one `Offer` here."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pcasom import engine
from pcasom.engine import Method

from ..shapes import Look, shape_of
from .family import Family, Offer, desk_options, fitted, open_options, rule_name

__all__ = [
    "FAMILIES",
    "Families",
    "Family",
    "desk_options",
    "fitted",
    "open_options",
    "rule_name",
    "with_methods",
]

Families = Mapping[str, Family]

RANDOM_WEIGHTS = "random weights"

FAMILIES: Families = {
    family.key: family
    for family in (
        Family("pca", "PCA", Look("#1d5fd1", "star4"), (Offer(engine.PCA, "two random points"),)),
        Family(
            "som",
            "SOM",
            Look("#d12d35", "star9"),
            (
                Offer(engine.SOM, "ten nodes on the principal axis"),
                Offer(engine.KohonenMap, "a flat net on the principal plane"),
                Offer(engine.KMeans, "centres at random points", "Centres"),
                Offer(engine.NeuralGas, "centres at random points", "Centres"),
            ),
        ),
        Family(
            "gsom",
            "GSOM",
            Look("#12804a", "star9", (7, 3), hollow=True),
            (Offer(engine.GSOM, "one random point", "Start nodes"),),
        ),
        Family(
            "neural",
            "Neural PCA",
            Look("#7a35c9", "circle", (2, 5)),
            (
                Offer(engine.Oja, RANDOM_WEIGHTS),
                Offer(engine.Hebb, RANDOM_WEIGHTS),
                Offer(engine.Subspace, RANDOM_WEIGHTS),
                Offer(engine.Deflation, RANDOM_WEIGHTS),
                Offer(engine.Sanger, RANDOM_WEIGHTS),
                Offer(engine.APEX, RANDOM_WEIGHTS),
                Offer(engine.PAPEX, "one group of all the points"),
                Offer(engine.DCA, "PCA's own line"),
                Offer(engine.ICA, "a random turn"),
            ),
        ),
    )
}


def with_methods(methods: Iterable[type[Method]]) -> Families:
    """The families, with each of these methods in the first menu that has its shape."""
    families = dict(FAMILIES)
    for method in methods:
        if not (isinstance(method, type) and issubclass(method, Method)):
            raise ValueError(f"Give each method as a subclass of Method, which {method!r} is not.")
        if any(rule_name(method) in (f.key, *f.menu) for f in families.values()):
            raise ValueError(f"The applet has a {method.__name__} already. Rename your class.")
        shape = shape_of(method)
        home = next(
            family
            for family in families.values()
            if any(shape_of(offer.method) is shape for offer in family.offers)
        )
        families[home.key] = replace(home, offers=(*home.offers, Offer(method)))
    return families
