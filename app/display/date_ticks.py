"""Seconds since 1970 as dates, and round dates for an axis. All are in UTC."""

import math
from datetime import datetime, timedelta

from .figures import number, ticks

EPOCH = datetime(1970, 1, 1)
MINUTE, HOUR, DAY = 60, 3600, 86400
MONTH = 365.25 * DAY / 12
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
EARLIEST, LATEST = ((datetime(year, 1, 1) - EPOCH).total_seconds() for year in (2, 9999))

STEPS = (
    *(count * unit for unit in (1, MINUTE) for count in (1, 2, 5, 15, 30)),
    *(count * HOUR for count in (1, 2, 3, 6, 12)),
    *(count * DAY for count in (1, 2, 7, 14)),
    *(count * MONTH for count in (1, 2, 3, 6)),
    *(count * 10**power * 12 * MONTH for power in range(4) for count in (1, 2, 5)),
)
#: The fifth day of 1970 was a Monday, on which weeks start.
MONDAY = 4 * DAY


def date_text(seconds: float) -> str:
    """Such as "31 Jan 2024", with the time of day unless it is midnight."""
    if not EARLIEST <= seconds <= LATEST:
        return number(seconds)
    moment = EPOCH + timedelta(seconds=round(seconds))
    return f"{_day(moment)} {moment.year} {_time(moment, moment.second > 0)}".removesuffix(" 00:00")


def date_ticks(low: float, high: float, about: float) -> dict[float, str]:
    """As `ticks`, but at the starts of years, months, days, hours, minutes or seconds."""
    if not EARLIEST <= low < high <= LATEST:
        return ticks(low, high, about)
    step = min(STEPS, key=lambda step: abs(math.log(step * about / (high - low))))
    if step >= MONTH:
        return _month_ticks(low, high, round(step / MONTH))
    start = MONDAY if step >= 7 * DAY else 0
    counts = range(math.ceil((low - start) / step), math.floor((high - start) / step) + 1)
    labels = {}
    for seconds in (start + count * step for count in counts):
        moment = EPOCH + timedelta(seconds=seconds)
        if step >= DAY:
            labels[seconds] = f"{_day(moment)} {moment.year}"
        else:
            # Any label may be hidden at the desk's edge, so each has its day.
            labels[seconds] = f"{_day(moment)} {_time(moment, step < MINUTE)}"
    return labels


def _month_ticks(low: float, high: float, months: int) -> dict[float, str]:
    first, last = (EPOCH + timedelta(seconds=end) for end in (low, high))
    labels = {}
    for count in range(12 * first.year, 12 * last.year + 12):
        year, month = divmod(count, 12)
        if count % months == 0:
            seconds = (datetime(year, month + 1, 1) - EPOCH).total_seconds()
            labels[seconds] = str(year) if months >= 12 else f"{MONTHS[month]} {year}"
    return {seconds: text for seconds, text in labels.items() if low <= seconds <= high}


def _day(moment: datetime) -> str:
    return f"{moment.day} {MONTHS[moment.month - 1]}"


def _time(moment: datetime, with_seconds: bool) -> str:
    return moment.strftime("%H:%M:%S" if with_seconds else "%H:%M")
