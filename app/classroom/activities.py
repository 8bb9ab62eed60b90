"""What a lecturer can set a class. An activity never changes once it is set."""

import json
from dataclasses import asdict, dataclass, field
from typing import ClassVar


@dataclass(frozen=True, eq=False)
class OneDesk:
    kind: ClassVar[str] = "desk"


@dataclass(frozen=True, eq=False)
class Question:
    """With no `choices`, it is answered in the student's own words."""

    kind: ClassVar[str] = "ask"
    text: str
    choices: list[str] = field(default_factory=list)
    #: Those of the choices that are right, if that is known.
    right: list[str] = field(default_factory=list)
    opening: str = ""


@dataclass(frozen=True, eq=False)
class LayALine:
    """In desk coordinates. `spots` may be a sample, but the moments are of the whole cloud."""

    kind: ClassVar[str] = "line"
    spots: list[list[float]]
    centre: list[float]
    covariance: list[list[float]]


@dataclass(frozen=True, eq=False)
class SentScene:
    kind: ClassVar[str] = "send"
    document: str


Activity = OneDesk | Question | LayALine | SentScene
KINDS: dict[str, type[Activity]] = {
    each.kind: each for each in (OneDesk, Question, LayALine, SentScene)
}
#: How much the lecturer has revealed. Only lines have the last stage, which adds PCA's.
HIDDEN, ANSWERS, BEST = range(3)


def to_text(activity: Activity) -> str:
    return json.dumps(asdict(activity))


def from_text(kind: str, text: str) -> Activity:
    return KINDS[kind](**json.loads(text))
