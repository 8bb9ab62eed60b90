"""Why a run ended: a sentence for people, which carries a reason for programs."""

from enum import Enum, auto
from typing import Self


class Reason(Enum):
    SETTLED = auto()
    LIMIT = auto()  # of steps or iterations: learning again goes on
    NO_PREFERRED_DIRECTION = auto()
    COLLAPSED = auto()  # all the nodes lie at one place
    FULL_SIZE = auto()  # a growing model may grow no more
    GOOD_ENOUGH = auto()  # FVU is below its threshold
    CANNOT_GROW = auto()
    RATE_TOO_HIGH = auto()
    ENDLESS_GROWTH = auto()  # Hebb's weights never come to rest
    OTHER = auto()  # the method gave only a sentence


class Stop(str):
    reason: Reason

    def __new__(cls, sentence: str, reason: Reason = Reason.OTHER) -> Self:
        stop = super().__new__(cls, sentence)
        stop.reason = reason
        return stop

    @classmethod
    def of(cls, sentence: str | None) -> "Stop":
        """What a method returned, which may be a plain string or nothing."""
        return sentence if isinstance(sentence, Stop) else cls(sentence or "The method has ended.")
