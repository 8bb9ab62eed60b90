"""A family is one tab, one colour and one row of the tableau, with a menu of methods."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

from pcasom.engine import Method, Option

from ..shapes import Look, shape_of


@dataclass(frozen=True)
class Offer:
    """A method in a tab's menu."""

    method: type[Method]
    #: What the engine picks when there is no start, in words.
    default_start: str = "the method's usual one"
    count_label: str = "Nodes"


@dataclass(frozen=True)
class Family:
    key: str
    label: str
    look: Look
    offers: tuple[Offer, ...]

    @cached_property
    def menu(self) -> dict[str, Offer]:
        """By the names that scenes, lessons and addresses use. The first is the default."""
        return {rule_name(offer.method): offer for offer in self.offers}

    def method(self, rule: object, options: Mapping[str, Any], variables: int) -> Method:
        """The method of that name, with its options checked against what the data allows."""
        if not isinstance(rule, str) or rule not in self.menu:
            raise ValueError(f"The rule must be one of: {', '.join(self.menu)}.")
        chosen = self.menu[rule].method
        declared = desk_options(chosen, variables)
        for name, value in options.items():
            if name not in declared:
                raise ValueError(f"An option must be one of: {', '.join(declared)}.")
            declared[name].checked(value)
        return fitted(chosen(**options), variables)


def rule_name(method: Method | type[Method]) -> str:
    return (method if isinstance(method, type) else type(method)).__name__.lower()


def desk_options(method: type[Method], variables: int) -> dict[str, Option]:
    """A method's options, with bounds that suit data of so many variables."""
    limits = shape_of(method).option_limits(variables)
    return {
        name: replace(option, high=max(option.low, min(option.high, limits[name])))
        if name in limits
        else option
        for name, option in method.options().items()
    }


def open_options(method: Method, variables: int) -> dict[str, Option]:
    """The options that leave the visitor a choice, and that no count of nodes stands for."""
    shape = shape_of(method)
    counted = shape.sizing(method) if shape.starts.counted else []
    hidden = [*counted, *shape.idle_options(method)]
    options = desk_options(type(method), variables).items()
    return {name: o for name, o in options if o.low < o.high and name not in hidden}


def fitted(method: Method, variables: int) -> Method:
    """The method with any option that asks too much of the data brought down."""
    options, values = desk_options(type(method), variables), asdict(method)
    lowered = {name: o.kind(o.high) for name, o in options.items() if values[name] > o.high}
    return replace(method, **lowered) if lowered else method
