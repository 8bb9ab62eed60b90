"""Numbers as captions and formulae show them."""

from collections.abc import Iterable

ROUND_OFF_SHARE = 1e-13


def number(value: float) -> str:
    """Three significant digits, with no exponent for everyday sizes."""
    rounded = float(f"{value:.3g}") + 0.0  # adding zero clears any −0
    return f"{rounded:,.0f}" if 1e3 <= abs(rounded) < 1e6 else f"{rounded:.3g}"


def percent(fraction: float) -> str:
    if ROUND_OFF_SHARE <= fraction < 1e-5:
        return "under 0.001%"
    return f"{number(100 * fraction if fraction >= ROUND_OFF_SHARE else 0)}%"


def degrees(angle: float) -> str:
    return f"{number(round(angle, 2))}°" if angle >= 0.01 else "less than 0.01°"


def counted(count: int, noun: str) -> str:
    """Such as "1 node" or "2,500 points"."""
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def latex_number(value: float) -> str:
    mantissa, _, exponent = number(value).replace(",", "").partition("e")
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa


def latex_vector(values: Iterable[float]) -> str:
    """An inline vector. An entry that is round-off beside the largest shows as 0."""
    entries = list(values)
    noise = 1e-12 * max(map(abs, entries))
    return "(" + ", ".join(latex_number(0 if abs(x) < noise else x) for x in entries) + ")"
