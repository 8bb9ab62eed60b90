"""Numbers as the page shows them, and round values for an axis."""

import math

from pcasom.engine import wording

LEAST_PERCENT = 0.001


def percent(fraction: float | None) -> str:
    """Three significant digits, zeros kept, so that a column holds still during playback."""
    if fraction is None:
        return "–"
    if fraction < wording.ROUND_OFF_SHARE:
        return "0%"
    value = 100 * fraction
    if value < LEAST_PERCENT:
        return f"<{LEAST_PERCENT}%"
    return f"{value:,.0f}%" if value >= 99.95 else f"{value:#.3g}%"


def share(fraction: float) -> str:
    """A part of a whole, which reads 100% only if nothing is left over."""
    rest = 1 - fraction
    if not wording.ROUND_OFF_SHARE <= rest < 0.001:
        return percent(fraction)
    return f"{100 * fraction:.2f}%" if rest >= 0.0001 else "over 99.99%"


def number(value: float) -> str:
    return wording.number(value).replace("-", "−")


def with_unit(value: float | None, unit: str) -> str:
    """`unit` is "", "%", "°" or "count"."""
    if value is None or unit == "%":
        return percent(value)
    return f"{value:,.0f}" if unit == "count" else number(value) + unit


def fixed(value: float) -> str:
    return f"{round(value, 2) + 0.0:.2f}".replace("-", "−") if abs(value) < 100 else number(value)


def ticks(low: float, high: float, about: float) -> dict[float, str]:
    """Multiples of 1, 2 or 5 between the bounds, with labels that tell them apart."""
    if not (high > low and math.isfinite(high - low)):
        return {low: number(low)}
    rough = (high - low) / about
    power = math.floor(math.log10(rough))
    step = min((m * 10.0**power for m in (1, 2, 5, 10)), key=lambda s: abs(math.log(s / rough)))
    decimals = -math.floor(math.log10(step) + 1e-9)
    values = [k * step for k in range(math.ceil(low / step), math.floor(high / step) + 1)]
    largest = max(abs(low), abs(high))
    if 1e-4 <= largest < 1e13 and decimals < 12:
        form = f",.{max(decimals, 0)}f"
    else:
        form = f".{max(math.floor(math.log10(largest)) + decimals, 0)}e"
    return {
        value: wording.with_power(format(value, form)).replace("-", "−") if value else "0"
        for value in values
    }
