"""The stored form of a scene's data: a standard set's name, lists of numbers, or bytes."""

import base64
import json
import string
from collections.abc import Mapping
from typing import Any

import numpy as np

from pcasom.datasets import (
    CLASS_COLOURS,
    MAX_POINTS,
    MAX_VALUES,
    MAX_VARIABLES,
    STANDARD,
    PointSet,
)
from pcasom.engine import Points

from . import checks

LONGEST_NAME = 40_000  # past a spreadsheet's longest cell
#: Past this many values, digits would make a file twice as large as bytes do, and slow.
MOST_LISTED = 200_000
#: The same for a start or a pin, which the browser is sent far more often.
MOST_LISTED_NODES = 5_000
COLOUR_DIGITS = (string.digits + string.ascii_lowercase)[:CLASS_COLOURS]


def described(data: PointSet) -> dict[str, Any]:
    """All but the rows."""
    return {
        "names": data.names,
        "colour_name": data.colour_name,
        "colour_labels": data.colour_labels,
        "dates": data.dates,
        "image": data.image,
        "rgb": data.rgb,
        "named": any(data.row_names),
    }


def encode(data: PointSet) -> dict[str, Any]:
    entry = described(data)
    if data.points.size > MOST_LISTED:
        return entry | {"packed": base64.b64encode(packed(data)).decode()}
    del entry["named"]
    colours = "".join(COLOUR_DIGITS[colour] for colour in data.colours.tolist())
    return entry | {"points": data.points.tolist(), "colours": colours, "row_names": data.row_names}


def _row_type(variables: int) -> np.dtype[np.void]:
    return np.dtype([("place", "<f8", variables), ("colour", "u1")])


def packed(data: PointSet) -> bytes:
    """A line of JSON with the rows' names, if they have any, and then each row's numbers."""
    rows = np.empty(len(data.points), _row_type(data.variables))
    rows["place"], rows["colour"] = data.points, data.colours
    names = list(data.row_names)
    while names and not names[-1]:  # so that a drawn point changes only the end of the bytes
        names.pop()
    return (json.dumps(names).encode() + b"\n" if names else b"") + rows.tobytes()


def check_size(rows: int, variables: int) -> None:
    if rows > MAX_POINTS or variables > MAX_VARIABLES or rows * variables > MAX_VALUES:
        raise ValueError(
            f"The desk holds {MAX_POINTS:,} points, {MAX_VARIABLES:,} variables and "
            f"{MAX_VALUES:,} values at most, and this has {rows:,} points of {variables:,}."
        )


def decode(entry: Mapping[str, Any]) -> tuple[PointSet, str]:
    """The data, and its name if it is a standard set."""
    if "standard" in entry:
        name = checks.choice(entry["standard"], "The standard set", STANDARD)
        return STANDARD[name].load(), name
    names = _texts(entry.get("names", ["x", "y"]), "“names”", MAX_VARIABLES)
    if len(names) < 2:
        raise ValueError("The data needs at least two variables.")
    points, colours, row_names = (_unpacked if "packed" in entry else _listed)(entry, len(names))
    check_size(len(points), len(names))
    row_names = _texts(row_names, "The rows' names", len(points))
    image = entry.get("image")
    if image is not None:
        height, width, *_ = *_wholes(image, "“image”", 2), 0, 0
        image = height, width
    data = PointSet(
        checks.places(points, "points", MAX_POINTS, len(names)),
        colours,
        colour_name=checks.text(entry.get("colour_name", ""), "A column's name", LONGEST_NAME),
        colour_labels=_texts(entry.get("colour_labels", []), "“colour_labels”", CLASS_COLOURS),
        names=names,
        row_names=row_names and row_names + [""] * (len(points) - len(row_names)),
        dates=_wholes(entry.get("dates", []), "“dates”", len(names)),
        image=image,
        rgb=checks.flag(entry.get("rgb", False), "“rgb”"),
    )
    return data, ""


def _listed(entry: Mapping[str, Any], variables: int) -> tuple[Any, Any, object]:
    points = checks.listing(entry.get("points", []), "The points", MAX_POINTS)
    digits = checks.text(entry.get("colours", "0" * len(points)), "“colours”", MAX_POINTS)
    return points, [COLOUR_DIGITS.find(digit) for digit in digits], entry.get("row_names", [])


def _unpacked(entry: Mapping[str, Any], variables: int) -> tuple[Any, Any, object]:
    """A file has the bytes in base64, and the browser's kept work has them as they are."""
    content, names = entry["packed"], b"[]"
    try:
        content = content if isinstance(content, bytes) else base64.b64decode(content)
        if entry.get("named"):
            names, _, content = content.partition(b"\n")
        rows = np.frombuffer(content, _row_type(variables))
        return rows["place"], rows["colour"], json.loads(names)
    except (TypeError, ValueError, RecursionError) as fault:
        raise ValueError("Its packed points are cut off.") from fault


def encode_nodes(nodes: Points) -> object:
    if nodes.size <= MOST_LISTED_NODES:
        return nodes.tolist()
    return base64.b64encode(nodes.astype("<f8").tobytes()).decode()


def decode_nodes(entry: object, most: int, variables: int) -> Points:
    if isinstance(entry, str):
        try:
            entry = np.frombuffer(base64.b64decode(entry), "<f8").reshape(-1, variables)
        except ValueError as fault:
            raise ValueError("Its packed nodes are cut off.") from fault
    return checks.places(entry, "nodes", most, variables)


def _texts(value: object, what: str, most: int) -> list[str]:
    return [checks.text(text, "A name", LONGEST_NAME) for text in checks.listing(value, what, most)]


def _wholes(value: object, what: str, most: int) -> list[int]:
    return [checks.whole(n, what, 0, MAX_VARIABLES) for n in checks.listing(value, what, most)]
