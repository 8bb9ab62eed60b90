"""Sentences and formulae for DCA."""

from ..cloud import Cloud
from ..shapes.slanted import DiscriminantStep
from ..step import Step
from ..stop import Reason, Stop
from ..wording import counted, degrees, latex_number, number
from .entries import Entries

NO_LABELS = "DCA needs each point's class. Give them as `labels`."
ONE_CLASS = (
    "DCA parts classes, and all the points are of one. Add points of another colour or label."
)
ONE_MEAN = "All the classes have the same mean, so no line parts them. Move one of them."
OPENING = "From this start, the line will turn to where the classes lie farthest apart."


def separation(ratio: float) -> str:
    times = number(round(float(ratio), 4))
    return f"Along it, the variance between the classes is {times} times that within them."


def begins(line: int, was_stuck: bool) -> str:
    if was_stuck:
        return (
            f"{_line(line).capitalize()} is stuck on a line that it cannot leave, so it is nudged."
        )
    return f"Line {line} begins, on what the lines before it leave of the classes' means."


def iterated(line: int, iteration: int, count: int, turn: float) -> str:
    lead = f"Iteration {iteration:,} turns" if count == 1 else f"{count:,} more iterations turn"
    return f"{lead} {_line(line)} by {degrees(turn)}."


def stop(found: int, asked: int, classes: int, is_tied: bool) -> Stop:
    lines = "No other line parts" if found == 1 else f"No other {found} lines part"
    sentence = f"Settled. {lines} the {classes:,} classes better."
    if found < asked:
        sentence += f" Their means differ in only {counted(found, 'direction')}."
    if is_tied:
        tie = "Several directions part them equally well, so none is preferred."
        return Stop(f"{sentence} {tie}", Reason.NO_PREFERRED_DIRECTION)
    return Stop(sentence, Reason.SETTLED)


def working(cloud: Cloud, step: Step) -> list[str]:
    """For the direction that is learning."""
    if not isinstance(step, DiscriminantStep):
        raise ValueError("DCA can only explain its own records.")
    i = step.begun - 1
    return [
        r"J = w^T S_B w \,/\, w^T S_W w",
        r"w \leftarrow w + S_W^{-1} S_B w \,/\, T",
        r"T = \mathrm{tr}\, S_W^{-1} S_B" + (r" - \text{earlier } J" if i else ""),
        f"w = {Entries(cloud).vector(step.directions[i])}",
        f"J = {latex_number(step.separations[i])}",
    ]


def _line(line: int) -> str:
    return "the line" if line == 1 else f"line {line}"
