"""A question whose answer is a number on the desk, within a tolerance."""

import math
import re
from dataclasses import dataclass

from . import words
from .conditions import Quantity
from .prose import Prose

SHAPE = "Write an answer like “axis.fvu ± 0.5%” or “axis.slope ± 5% of it”."
ROUNDING = 1e-9  # an answer exactly at the edge of the tolerance is right


@dataclass(frozen=True)
class NumericQuestion:
    line: int
    question: Prose
    reading: Quantity
    #: In the reading's unit or, if `relative`, as a fraction of its value.
    tolerance: float
    relative: bool

    @classmethod
    def parse(cls, question: Prose, answer: str, line: int) -> "NumericQuestion":
        name, given, margin = answer.replace("±", "+-").partition("+-")
        reading = Quantity.parse(name)
        if reading.gauge.words or reading.step is not None:
            raise ValueError(f"“{name.strip()[:40]}” is not a number on the student's desk.")
        if not (given or reading.gauge.unit == "count"):
            raise ValueError(SHAPE)
        if share := re.fullmatch(r"(.+?)\s*%\s*of it", margin.strip(), re.IGNORECASE):
            return cls(line, question, reading, abs(words.number(share[1])) / 100, True)
        return cls(line, question, reading, abs(reading.amount(margin)) if given else 0, False)

    def _margin(self, truth: float) -> float:
        return self.tolerance * abs(truth) if self.relative else self.tolerance

    def accepts(self, number: float, truth: float) -> bool:
        return abs(number - truth) <= self._margin(truth) + ROUNDING * abs(truth)

    def expected(self, truth: float) -> str:
        """The right answer, to one digit more than its tolerance needs."""
        gauge, margin = self.reading.gauge, self._margin(truth)
        scale = 100 if gauge.unit == "%" else 1
        decimals = max(0, 1 - math.floor(math.log10(scale * margin))) if margin else 6
        value, slack = (
            f"{round(scale * x, decimals) + 0.0:,.12g}{gauge.sign}" for x in (truth, margin)
        )
        return (f"{value} ± {slack}" if margin else value).replace("-", "−")
