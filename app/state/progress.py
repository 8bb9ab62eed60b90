"""A student's answers to one lesson. Two copies merge, and neither loses an answer.

Titles and answers are spelt out, so they read the same where the lesson is missing or edited.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Response:
    """What a student did in one step."""

    question: str = ""
    answer: str = ""
    right: bool = False
    #: For a number: the right one, with its tolerance.
    expected: str = ""
    #: For a number read off personal data: the name or ID from which that data was made.
    data_of: str = ""
    hints: int = 0
    #: Whether Show me was pressed before the task was done.
    helped: bool = False
    done: bool = False
    #: The readings when the task was done, by name.
    figures: Mapping[str, float] = field(default_factory=dict)
    note: str = ""
    #: How often the note has been edited, which tells the newer of two copies.
    edits: int = 0

    def contradicts(self, other: "Response") -> bool:
        answers, notes = {self.answer, other.answer} - {""}, {self.note, other.note} - {""}
        return len(answers) > 1 or (len(notes) > 1 and self.edits == other.edits)

    def merged(self, other: "Response") -> "Response":
        written = max(self, other, key=lambda response: (response.edits, response.note))
        return replace(
            self if self.answer else other,
            hints=max(self.hints, other.hints),
            helped=self.helped or other.helped,
            done=self.done or other.done,
            figures={**other.figures, **self.figures},
            note=written.note,
            edits=written.edits,
        )


UNTOUCHED = Response()


@dataclass(frozen=True)
class Attempt:
    #: Rises each time that the student starts the lesson again.
    number: int = 1
    #: By the steps' titles.
    steps: Mapping[str, Response] = field(default_factory=dict)

    def response(self, title: str) -> Response:
        return self.steps.get(title, UNTOUCHED)

    def agrees_with(self, other: "Attempt") -> bool:
        clashes = (mine.contradicts(other.response(title)) for title, mine in self.steps.items())
        return self.number == other.number and not any(clashes)

    def merged(self, other: "Attempt") -> "Attempt":
        titles = {**self.steps, **other.steps}
        return replace(self, steps={t: self.response(t).merged(other.response(t)) for t in titles})


@dataclass(frozen=True)
class Progress:
    title: str
    #: The title of the step in hand, or "" at the end.
    at: str
    #: The last is the one in hand.
    attempts: tuple[Attempt, ...] = (Attempt(),)

    @property
    def steps(self) -> Mapping[str, Response]:
        return self.attempts[-1].steps

    @property
    def begun(self) -> bool:
        return any(attempt.steps for attempt in self.attempts)

    @property
    def titles(self) -> list[str]:
        """Of the steps that any attempt has touched."""
        return list({title: None for attempt in self.attempts for title in attempt.steps})

    def response(self, title: str) -> Response:
        return self.attempts[-1].response(title)

    def responses(self, title: str) -> list[Response]:
        """One for each attempt that has touched the step, the first one first."""
        return [attempt.steps[title] for attempt in self.attempts if title in attempt.steps]

    def first_answer(self, title: str) -> Response:
        return next((response for response in self.responses(title) if response.answer), UNTOUCHED)

    def with_response(self, title: str, response: Response) -> "Progress":
        *earlier, last = self.attempts
        return replace(
            self, attempts=(*earlier, replace(last, steps={**last.steps, title: response}))
        )

    def restarted(self) -> "Progress":
        if not self.steps:
            return self
        return replace(self, attempts=(*self.attempts, Attempt(self.attempts[-1].number + 1)))

    def merged(self, other: "Progress") -> "Progress":
        """Where the two contradict each other, `other`'s answers become a further attempt."""
        attempts = list(self.attempts)
        for attempt in other.attempts:
            if attempt in attempts:
                continue
            twin = next((n for n, mine in enumerate(attempts) if mine.agrees_with(attempt)), None)
            if twin is None:
                attempts.append(attempt)
            else:
                attempts[twin] = attempts[twin].merged(attempt)
        return replace(self, attempts=tuple(sorted(attempts, key=lambda attempt: attempt.number)))
