"""What counts for a mark: the first answers, and the help used in any attempt."""

from dataclasses import dataclass

from ..state.progress import Progress


@dataclass(frozen=True)
class Grade:
    #: Of the first answers to the questions.
    right: int
    answered: int
    #: These count steps.
    done: int
    shown: int
    hints: int
    attempts: int

    @classmethod
    def of(cls, progress: Progress, title: str | None = None) -> "Grade":
        """Over the whole lesson, or over one step."""
        titles = progress.titles if title is None else [title]
        first = [progress.first_answer(title) for title in titles]
        steps = [progress.responses(title) for title in titles]
        return cls(
            right=sum(response.right for response in first),
            answered=sum(bool(response.answer) for response in first),
            done=sum(any(response.done for response in step) for step in steps),
            shown=sum(any(response.helped for response in step) for step in steps),
            hints=sum(response.hints for step in steps for response in step),
            attempts=len(progress.attempts) if title is None else len(steps[0]),
        )
