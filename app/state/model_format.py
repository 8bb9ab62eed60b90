"""The stored form of a method with its start and runs, of a pin, and of a comparison."""

from dataclasses import asdict
from typing import Any

from pcasom.engine import MAX_SEED, MAX_TRIES, Method, Points

from ..families import FAMILIES, Families, Family, rule_name
from ..shapes import shape_of
from ..shapes.starts import Recipe
from . import checks, data_format
from .run import MAX_RECORDS
from .scene import MAX_LEGS, Leg, Model, Pin, Working
from .settings import PLACINGS
from .study import Plan

MOST_PLACES = 2500

Document = dict[str, Any]


def encode_pin(pin: Pin) -> Document:
    names = {"family": pin.family, "label": pin.label, "step": pin.step}
    return {**names, **_encode_method(pin.method), "places": data_format.encode_nodes(pin.places)}


def _encode_method(method: Method) -> Document:
    return {"rule": rule_name(method), "options": asdict(method)}


def encode_model(model: Model) -> Document:
    runs = [
        {**_encode_method(leg.method), "seed": leg.seed, "stopped_after": leg.stopped_after}
        for leg in model.legs
    ]
    recipe = model.recipe if shape_of(model.method).starts.has_recipes else None
    nodes = asdict(recipe) if recipe else data_format.encode_nodes(model.start)
    start = {"start": nodes, "seed": model.seed, "clicks": model.clicks}
    return {**_encode_method(model.method), **start, "runs": runs}


def _decode_method(family: Family, entry: Document, variables: int) -> Method:
    options = checks.mapping(entry.get("options", {}), "“options”")
    return family.method(entry.get("rule", next(iter(family.menu))), options, variables)


def _decode_seed(entry: Document) -> int:
    return checks.whole(entry.get("seed", 0), "A seed", 0, MAX_SEED)


def _decode_stop(entry: Document) -> int | None:
    count = entry.get("stopped_after")
    return None if count is None else checks.whole(count, "“stopped_after”", 0, MAX_RECORDS)


def decode_model(family: Family, entry: Document, working: Working) -> Model:
    variables = working.points.shape[1]
    method, legs = _decode_method(family, entry, variables), []
    for run in checks.listing(entry.get("runs", []), "“runs”", MAX_LEGS):
        stopped = _decode_stop(checks.mapping(run, "A run"))
        legs.append(Leg(_decode_method(family, run, variables), _decode_seed(run), stopped))
    shape = shape_of(method)
    if any(shape_of(leg.method) is not shape for leg in legs):
        raise ValueError("The runs of one history must all have its method's shape.")

    def rows(name: str) -> Points:
        return data_format.decode_nodes(entry.get(name, []), shape.starts.most, variables)

    end = rows("end") if "end" in entry else None
    clicks = checks.whole(entry.get("clicks", 0), "“clicks”", 0, MAX_SEED)
    laid, recipe = entry.get("start"), None
    if isinstance(laid, dict) and working.cloud:
        placing = checks.choice(laid.get("placing"), "A start's placing", PLACINGS)
        recipe = Recipe(placing, _decode_seed(laid))
    start = (
        shape.starts.made(recipe, method, working.cloud)
        if recipe and working.cloud
        else rows("start")
    )
    return Model(method, start, _decode_seed(entry), tuple(legs), end, clicks, recipe)


def decode_plan(entry: Document) -> Plan:
    return Plan(
        checks.choice(entry.get("family"), "A comparison's method", FAMILIES),
        checks.whole(entry.get("nodes"), "A comparison's nodes", 1, MOST_PLACES),
        checks.whole(entry.get("tries"), "A comparison's starts", 1, MAX_TRIES),
        _decode_seed(entry),
        _decode_stop(entry),
    )


def decode_pin(entry: Document, families: Families, variables: int) -> Pin:
    family = families[checks.choice(entry.get("family"), "A pin's method", families)]
    method, step = _decode_method(family, entry, variables), entry.get("step")
    shape = shape_of(method)
    places = data_format.decode_nodes(
        entry.get("places"), max(shape.starts.most, variables), variables
    )
    if len(places) == 0:
        raise ValueError("A pin needs at least one node.")
    shape.pinned(places, method)  # refuses places that fix no model
    step = None if step is None else checks.whole(step, "A pin's step", 0, MAX_RECORDS)
    return Pin(
        family.key, checks.text(entry.get("label"), "A pin's label", 80), places, method, step
    )
