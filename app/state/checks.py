"""Checks for values from outside: a page's messages, a link, a scene file."""

from collections.abc import Collection
from typing import Any

import numpy as np

from pcasom.engine import Points
from pcasom.engine.arrays import LARGEST_COORDINATE, checked_rows, checked_whole

whole = checked_whole


def number(
    value: object, what: str, low: float = -LARGEST_COORDINATE, high: float = LARGEST_COORDINATE
) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise ValueError(f"{what} must be a number from {low:g} to {high:g}.")
    return float(value)


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool):
        raise ValueError(f"{what} must be on or off.")
    return value


def text(value: object, what: str, longest: int = 2000) -> str:
    if not isinstance(value, str) or len(value) > longest:
        raise ValueError(f"{what} must be text of at most {longest:,} characters.")
    # JSON can carry half a surrogate pair, which no file or socket can.
    return value.encode(errors="replace").decode()


def choice(value: object, what: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{what} must be one of: {', '.join(choices)}.")
    return value


def mapping(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be a table of named values.")
    return value


def listing(value: object, what: str, longest: int) -> list[Any]:
    if not isinstance(value, list | tuple) or len(value) > longest:
        raise ValueError(f"{what} must be a list of at most {longest:,} entries.")
    return list(value)


def places(value: object, what: str, most: int, variables: int = 2) -> Points:
    """At most `most` rows of numbers. `what` is a plural noun, such as "nodes"."""
    fits = isinstance(value, np.ndarray) and len(value) <= most
    rows: Any = value if fits else listing(value, f"The {what}", most)
    return checked_rows(rows, what, variables)
