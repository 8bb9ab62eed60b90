"""Numbers as the page shows them, and round values for an axis."""

import math

from pcasom.engine import wording


def percent(fraction: float | None) -> str:
    """Three significant digits, zeros kept, so that a column holds still during playback."""
    if fraction is None:
        return "–"
    if fraction < wording.ROUND_OFF_SHARE:
        return "0%"
    value = 100 * fraction
    if value < 0.001:
        return "<0.001%"
    return f"{value:,.0f}%" if value >= 99.95 else f"{value:#.3g}%"


def number(value: float) -> str:
    return wording.number(value).replace("-", "−")


def with_unit(value: float | None, unit: str) -> str:
    """`unit` is "", "%", "°" or "count"."""
    if value is None or unit == "%":
        return percent(value)
    return f"{value:,.0f}" if unit == "count" else number(value) + unit


def fixed(value: float) -> str:
    text = f"{round(value, 2) + 0.0:.2f}" if abs(value) < 100 else f"{value:.2g}"
    return text.replace("-", "−")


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
    return {value: format(value, form).replace("-", "−") if value else "0" for value in values}
