"""Plays a lesson by its model answers, and holds its text to what the engine does.

It waits for every run, so it is for the command line and never for a visitor's page.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from ..state import State
from . import words
from .commands import COMMANDS
from .conditions import Meter, Quantity
from .gauges import GAUGES, Value
from .lesson import Lesson, LessonStep, Script
from .outline import PASSAGES
from .prose import Prose
from .staging import spare_state, stage, stage_afresh

Snapshot = dict[str, Value]
#: Personal data is tried for each of these IDs.
STUDENTS = ("1", "2", "3", "4", "5")
YEAR = re.compile(r"(19|20)\d\d")

_READING = "|".join(map(re.escape, GAUGES))
#: A keyword, and after it what only an instruction would have: not the next word of a sentence.
BARE_INSTRUCTION = re.compile(
    rf"({'|'.join(PASSAGES)}|note):?(\s+[A-Z*]|$)"
    rf"|(?i:(set|show):?\s+({'|'.join(COMMANDS)})(\s+[\w+.-]*\w){{0,3}}\s*(;|$))"
    rf"|(?i:(check|claim|answer):?\s+(\w+\.\w+|({_READING})\s*([<>=!≤≥≠±+:;@]|$)))"
)


@dataclass(frozen=True, order=True)
class Finding:
    line: int
    text: str
    #: Whether it is a mistake, and not merely a number that nothing checks.
    wrong: bool = True


def rehearse(lesson: Lesson) -> list[Finding]:
    """Each step is played twice: after the one before, and on its own as Reset step lays it."""
    findings: set[Finding] = set()
    personal = any(map(lesson.is_personal, range(len(lesson.steps))))
    for student, alone in product(STUDENTS if personal else [""], (False, True)):
        state, desks = spare_state(student), []
        for index, step in enumerate(lesson.steps):
            setup = lesson.route(index) if alone else step.setup
            before = _play(state, lesson, setup, afresh=True)
            desks.append((before, _play(state, lesson, step.solution)))
        answers = [after for _, after in desks]
        for step, (before, after) in zip(lesson.steps, desks, strict=True):
            findings.update(_mistakes(step, _meter(before, answers), _meter(after, answers)))
            findings.update(_unchecked_numbers(step), _forgotten_signs(step))
    return sorted(findings)


def _play(state: State, lesson: Lesson, script: Script, afresh: bool = False) -> Snapshot:
    (stage_afresh if afresh else stage)(state, lesson, script)
    while state.job:
        state.work(1)
    return {name: gauge.read(state) for name, gauge in GAUGES.items()}


def _meter(now: Snapshot, answers: list[Snapshot]) -> Meter:
    return lambda reading: (answers[reading.step - 1] if reading.step else now)[reading.name]


def _told(reading: Quantity, meter: Meter) -> str:
    value = meter(reading)
    if isinstance(value, float):
        value = f"{100 * value:.6g}%" if reading.gauge.unit == "%" else f"{value:.6g}"
    elif isinstance(value, bool):
        value = "yes" if value else "no"
    return f"{reading.name} has no value" if value is None else f"{reading.name} is {value}"


def _mistakes(step: LessonStep, before: Meter, after: Meter) -> Iterator[Finding]:
    checks = [check.condition for check in step.checks]
    if checks and all(check.holds(before) for check in checks):
        yield Finding(checks[0].line, "The checks hold before the student has done anything.")
    for condition in (*checks, *step.claims):
        if not condition.holds(after):
            found = ", and ".join(_told(reading, after) for reading in condition.readings)
            yield Finding(condition.line, f"“{condition.text}” does not hold: {found}.")
    if step.numeric and after(step.numeric.reading) is None:
        yield Finding(
            step.numeric.line, f"There is no answer: {_told(step.numeric.reading, after)}."
        )
    yield from _wrong_figures(step.prose_before, before)
    yield from _wrong_figures(step.prose_after, after)


def _wrong_figures(passages: list[Prose], meter: Meter) -> Iterator[Finding]:
    for figure in (figure for passage in passages for figure in passage.figures):
        value = meter(figure.reading)
        if value is None or (figure.quoted and not figure.agrees(value)):
            said = figure.quoted or "a figure"
            yield Finding(
                figure.line, f"The text gives {said}, but {_told(figure.reading, meter)}."
            )


def _forgotten_signs(step: LessonStep) -> Iterator[Finding]:
    """An instruction without its @ would be shown to students as text."""
    for passage in (*step.prose_before, *step.prose_after):
        for line, text in passage.lines:
            if found := BARE_INSTRUCTION.match(text.strip()):
                keyword = found[0].split()[0].rstrip(":").lower()
                yield Finding(line, f"This line reads like an instruction. Write “@{keyword}”.")


def _unchecked_numbers(step: LessonStep) -> Iterator[Finding]:
    """A number may stand bare if it is a year, or one of the step's instructions has it too."""
    instructions = [
        *(" ".join(c.arguments) for c in (*step.setup, *step.solution) if c.verb != "scene"),
        *(check.condition.text for check in step.checks),
        *(claim.text for claim in step.claims),
    ]
    standing = re.findall(rf"(?<![\w@.]){words.NUMBER}", " ; ".join(instructions))
    backed = {number.replace("−", "-").replace(",", "") for number in standing}
    for passage in (*step.prose_before, *step.prose_after):
        for line, number in passage.bare_numbers():
            if not (YEAR.fullmatch(number) or number.replace("−", "-").replace(",", "") in backed):
                yield Finding(line, f"Nothing checks the number {number}.", wrong=False)
