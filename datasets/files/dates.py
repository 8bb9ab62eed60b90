"""Dates and timestamps, as seconds since 1970. A time with no zone counts as UTC."""

import math
import re
from contextlib import suppress
from datetime import UTC, datetime

import numpy as np

from ..point_set import Floats
from .cells import Cells, clipped

_MONTH_NAMES = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_MONTHS = {name[:n]: str(i + 1) for i, name in enumerate(_MONTH_NAMES) for n in (3, 4, None)}
_TIME = r"(?:(?:T|,? )(?P<hour>\d\d?)(?P<rest>:\d\d[-+:.,\dZ ]{0,24}?)(?: ?(?P<half>[AP]M)| UTC)?)?"
_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST = (
    re.compile(date + _TIME, re.IGNORECASE | re.ASCII)
    for date in (
        r"(?P<year>\d{4})(?=-\d\d$|.\d+[-/.])[-/.](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?",
        r"(?P<day>\d\d?)(?:[-/. ]|(?=[a-z]))(?P<month>\d\d?(?! )|[a-z]{3,9})"
        r"(?:[-/. ]|(?<=[a-z]))(?P<year>\d{4})",
        r"(?P<month>\d\d?(?! |\.)|[a-z]{3,9})[-/ ](?P<day>\d\d?)(?:[-/]|,? )(?P<year>\d{4})",
    )
)
_ORDERS = (_YEAR_FIRST, _DAY_FIRST, _MONTH_FIRST)
_EPOCH, _EPOCH_UTC = datetime(1970, 1, 1), datetime(1970, 1, 1, tzinfo=UTC)


def is_date(cell: str) -> bool:
    return any(not math.isnan(_seconds(cell, order)) for order in _ORDERS)


def is_time_of_day(cell: str) -> bool:
    return ":" in cell and is_date(f"1970-01-01 {cell}")


def read_dates(cells: Cells) -> Floats:
    """The column in the one order of day, month and year that fits most of it; NaN elsewhere."""
    sample = cells.sample()
    orders = [order for order in _ORDERS if any(map(order.fullmatch, sample))]
    readings = [np.array([_seconds(cell, order) for cell in cells]) for order in orders]
    misses = [np.isnan(reading).sum() for reading in readings]
    best, *rivals = (r for r, miss in zip(readings, misses, strict=True) if miss == min(misses))
    for rival in rivals:
        if not np.array_equal(best, rival, equal_nan=True):
            example = cells[int((np.nan_to_num(best) != np.nan_to_num(rival)).argmax())]
            doubt = f"“{clipped(example)}” could have the day or the month first."
            raise ValueError(f"{doubt} Write dates like 2024-01-31.")
    return best


def _seconds(cell: str, order: re.Pattern[str]) -> float:
    with suppress(ValueError):
        if parts := order.fullmatch(cell):
            moment = datetime.fromisoformat(_iso(parts))
            return (moment - (_EPOCH_UTC if moment.tzinfo else _EPOCH)).total_seconds()
    return math.nan


def _iso(parts: re.Match[str]) -> str:
    month = _MONTHS.get(parts["month"].lower(), parts["month"])
    hour = int(parts["hour"] or 0)
    if parts["half"]:
        hour = hour % 12 + 12 * (parts["half"].upper() == "PM")
    time = f"{hour:02}{parts['rest'] or ':00'}".replace(" ", "")
    return f"{parts['year']}-{month:0>2}-{parts['day'] or 1:0>2}T{time}"
