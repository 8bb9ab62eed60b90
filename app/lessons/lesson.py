"""A lesson as its file describes it. All visitors share it, and none changes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from .commands import EDITING, PERSONAL, REPLACING, Command
from .conditions import Condition, Quantity
from .numeric import NumericQuestion
from .prose import Prose

Script = tuple[Command, ...]


class LessonError(ValueError):
    """A mistake in a lesson, with its place."""


@contextmanager
def at_line(file: str, line: int) -> Iterator[None]:
    """Give any refusal its place in the file."""
    try:
        yield
    except LessonError:
        raise
    except ValueError as mistake:
        raise LessonError(f"{file}, line {line}: {mistake}") from mistake


@dataclass(frozen=True)
class Choice:
    text: Prose
    right: bool


@dataclass(frozen=True)
class Check:
    condition: Condition
    label: Prose


@dataclass(frozen=True)
class LessonStep:
    line: int
    title: str
    setup: Script
    opening: Prose
    question: Prose
    choices: tuple[Choice, ...]
    task: Prose
    checks: tuple[Check, ...]
    hints: tuple[Prose, ...]
    solution: Script
    numeric: NumericQuestion | None
    explanation: Prose
    claims: tuple[Condition, ...]
    #: Asks for an answer in the student's own words.
    prompt: Prose

    @property
    def fresh(self) -> bool:
        """Whether its set-up owes nothing to the steps before."""
        return bool(self.setup) and self.setup[0].verb in REPLACING

    @property
    def prose_before(self) -> list[Prose]:
        """What speaks of the desk as the set-up leaves it."""
        return [self.opening, self.question]

    @property
    def prose_after(self) -> list[Prose]:
        """What speaks of the desk once the task is done."""
        listed = [*(choice.text for choice in self.choices), *(c.label for c in self.checks)]
        asked = [self.numeric.question] if self.numeric else []
        return [*listed, *asked, self.task, *self.hints, self.explanation, self.prompt]

    @cached_property
    def readings(self) -> list[Quantity]:
        """All that its checks and its explanation read off this step's desk."""
        checked = (reading for check in self.checks for reading in check.condition.readings)
        quoted = (figure.reading for figure in self.explanation.figures)
        return [reading for reading in (*checked, *quoted) if reading.step is None]

    @cached_property
    def own_readings(self) -> list[Quantity]:
        """The student's own values that the explanation shows."""
        return [figure.reading for figure in self.explanation.figures if not figure.quoted]


@dataclass(frozen=True)
class Lesson:
    name: str
    file: str
    title: str
    #: The title of the part of the course that it belongs to, or "".
    part: str
    summary: Prose
    steps: tuple[LessonStep, ...]

    def route(self, index: int) -> Script:
        """The commands that lay the desk for a step, by way of the model answers before it."""
        step = self.steps[index]
        if step.fresh or index == 0:
            return step.setup
        return self.route(index - 1) + self.steps[index - 1].solution + step.setup

    def is_personal(self, index: int) -> bool:
        """Whether a step's data is made from the student's name or ID."""
        script = self.route(index) + self.steps[index].solution
        return any(command.verb in PERSONAL for command in script)

    def beginning(self, index: int) -> LessonStep:
        """The step, at or before that one, which last laid the desk afresh."""
        return next((step for step in self.steps[index::-1] if step.fresh), self.steps[0])

    def route_from_drawing(self, index: int) -> Script | None:
        """The route to a step for a desk that already holds the student's own drawing.

        None unless the route begins with `clear` and a drawing task, and edits no point after it.
        """
        first, route = self.beginning(index), self.route(index)
        if not (first.setup and first.setup[0].verb == "clear"):
            return None
        rest = first.setup[1:] + route[len(first.setup) + len(first.solution) :]
        return None if any(command.verb in EDITING for command in rest) else rest

    def fixed_data(self, index: int) -> Script:
        """The commands that make a step's data, or none where the student has a hand in it."""
        making: Script = ()
        for step in self.steps[: index + 1]:
            for command in step.setup:
                if command.verb in REPLACING:
                    making = (command,)
                elif command.verb in EDITING and making:
                    making += (command,)
            if any(command.verb in EDITING for command in step.solution):
                making = ()
        return making
