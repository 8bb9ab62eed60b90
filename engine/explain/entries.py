"""Vectors in a formula. Of three or more entries it shows two, and their numbers as a subscript."""

import math

import numpy as np

from ..arrays import Points
from ..cloud import Cloud
from ..wording import latex_vector


class Entries:
    """Those of the two variables that vary most: the first two may well be blank pixels."""

    def __init__(self, cloud: Cloud) -> None:
        self._spread = math.sqrt(cloud.variance)
        # Rounded, so that round-off does not choose among standardised variables.
        shares = np.round(cloud.squares / cloud.total, 9)
        self._shown = np.sort(np.argsort(-shares, kind="stable")[:2])
        numbers = ",".join(str(j + 1) for j in self._shown)
        self._subscript = f"_{{{numbers}}}" if cloud.dimension > 2 else ""

    def vector(self, values: Points) -> str:
        return latex_vector(values[self._shown]) + self._subscript

    def place(self, place: Points) -> str:
        """Far from the origin, three digits would hide a node's moves."""
        entries = place[self._shown]
        if not 100 * self._spread < np.abs(entries).max() < 1e13 or self._spread < 1e-8:
            return self.vector(place)
        decimals = max(1 - math.floor(math.log10(self._spread)), 0)
        return "(" + ", ".join(f"{x:.{decimals}f}" for x in entries) + ")" + self._subscript

    def short(self, values: Points) -> str:
        """With a shared power of ten, and 0 for an entry that the other dwarfs."""
        largest = float(np.abs(values[self._shown]).max())
        power = math.floor(math.log10(largest)) if largest > 1e-300 else 0
        power = 0 if -2 <= power <= 2 else power
        kept = np.where(np.abs(values) < max(1e-3 * largest, 1e-300), 0.0, values)
        text = latex_vector(kept[self._shown] / 10.0**power) + self._subscript
        # After the vector, where it cannot be taken for part of the rate.
        return rf"{text} \cdot 10^{{{power}}}" if power else text
