"""Comparisons of readings, such as `som.fvu < 5%`."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass

from . import words
from .gauges import GAUGES, Gauge, Value

ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
SPELLINGS = {"≤": "<=", "≥": ">=", "≠": "!=", "±": "+-", "×": "*", "==": "="}
SHAPE = "Write a condition like “som.fvu < 5%” or “data = spiral”."


@dataclass(frozen=True)
class Quantity:
    """A gauge as it stands or, with `step`, as the model answer to that step leaves it."""

    name: str
    step: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Quantity":
        name, at, step = text.strip().partition("@")
        return cls(words.known(name, "a reading", GAUGES), words.whole(step) if at else None)

    @property
    def gauge(self) -> Gauge:
        return GAUGES[self.name]

    def amount(self, text: str) -> float:
        """A number in this reading's unit. A share must have its %, or 5 would mean 500%."""
        text, unit = text.strip(), self.gauge.unit
        if unit == "%" and not text.endswith("%"):
            raise ValueError(f"“{self.name}” is a percentage, so write {text[:40]}%.")
        value = words.number(text.removesuffix(self.gauge.sign).strip())
        return value / 100 if unit == "%" else value


Meter = Callable[[Quantity], Value]


@dataclass(frozen=True)
class Condition:
    line: int
    text: str
    reading: Quantity
    sign: str
    target: Quantity | Value
    factor: float = 1.0
    slack: float = 0.0

    @classmethod
    def parse(cls, text: str, line: int) -> "Condition":
        plain = text
        for spelling, usual in SPELLINGS.items():
            plain = plain.replace(spelling, usual)
        left, *rest = (part.strip() for part in re.split(r"(<=|>=|!=|<|>|=)", plain))
        if not left or (rest and (len(rest) != 2 or not rest[1])):
            raise ValueError(SHAPE)
        reading = Quantity.parse(left)
        gauge = reading.gauge
        if not rest and gauge.words != words.SWITCH:
            raise ValueError(SHAPE)
        sign, right = rest or ("=", "yes")
        if gauge.words:
            if sign in ORDERS:
                raise ValueError(f"“{reading.name}” is not a number, so compare it by = or !=.")
            word = words.known(right, f"a value of “{reading.name}”", gauge.words)
            return cls(line, text, reading, sign, words.SWITCH.get(word, word))
        right, give, slack = (part.strip() for part in right.partition("+-"))
        if give and sign in ORDERS:
            raise ValueError("Only = and != take a ±.")
        factor, times, right = (part.strip() for part in right.rpartition("*"))
        target = Quantity.parse(right) if right[:1].isalpha() else reading.amount(right)
        if isinstance(target, Quantity) and target.gauge.words:
            raise ValueError(f"“{target.name}” is not a number.")
        scale = words.number(factor) if times else 1.0
        return cls(line, text, reading, sign, target, scale, reading.amount(slack) if give else 0)

    @property
    def readings(self) -> list[Quantity]:
        return [side for side in (self.reading, self.target) if isinstance(side, Quantity)]

    def holds(self, meter: Meter) -> bool:
        """Never, while a reading does not exist."""
        left = meter(self.reading)
        right = meter(self.target) if isinstance(self.target, Quantity) else self.target
        if left is None or right is None:
            return False
        if not (isinstance(left, float) and isinstance(right, float)):
            return (left == right) == (self.sign == "=")
        right *= self.factor
        if self.sign in ORDERS:
            return bool(ORDERS[self.sign](left, right))
        return math.isclose(left, right, abs_tol=abs(self.slack)) == (self.sign == "=")
