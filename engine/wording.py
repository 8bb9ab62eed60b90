"""Numbers as captions and formulae show them."""

from collections.abc import Iterable

ROUND_OFF_SHARE = 1e-13
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def _three_digits(value: float) -> str:
    rounded = float(f"{value:.3g}") + 0.0  # adding zero clears any −0
    return f"{rounded:,.0f}" if 1e3 <= abs(rounded) < 1e6 else f"{rounded:.3g}"


def with_power(text: str) -> str:
    """Python's "1.2e-07" as a textbook writes it: "1.2×10⁻⁷"."""
    mantissa, _, exponent = text.partition("e")
    if not exponent:
        return text
    power = "10" + str(int(exponent)).translate(RAISED)
    return power if mantissa == "1" else f"{mantissa}×{power}"


def number(value: float) -> str:
    """Three significant digits, with no exponent for everyday sizes."""
    return with_power(_three_digits(value))


def without_round_off(values: Iterable[float]) -> list[float]:
    """An entry that is round-off beside the largest becomes 0."""
    entries = list(values)
    noise = 1e-12 * max(map(abs, entries))
    return [0 if abs(entry) < noise else entry for entry in entries]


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
    mantissa, _, exponent = _three_digits(value).replace(",", "").partition("e")
    return rf"{mantissa} \cdot 10^{{{int(exponent)}}}" if exponent else mantissa


def latex_vector(values: Iterable[float]) -> str:
    return "(" + ", ".join(map(latex_number, without_round_off(values))) + ")"
