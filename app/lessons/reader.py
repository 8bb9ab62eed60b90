"""Reads a lesson's file, as docs/lessons.md describes it."""

from . import prose
from .commands import Command
from .conditions import Condition
from .lesson import Check, Choice, Lesson, LessonStep, Script, at_line
from .numeric import NumericQuestion
from .outline import Line, Section, outline
from .prose import Prose

LONGEST_CHOICE = 300
MOST_OF_A_KIND = 20  # choices, checks or hints in one step


def read_lesson(text: str, name: str, file: str) -> Lesson:
    """Raises a ValueError that names the file and the line of the first mistake."""
    part, (head, *bodies) = outline(text, file)
    summary = _prose(file, head.passages["opening"][0])
    with at_line(file, head.line):
        if summary.figures:
            raise ValueError("Figures belong in a step, not in the summary.")
    steps = tuple(_step(file, section) for section in bodies)
    for step in steps:
        _check_readings(file, step, len(steps))
    return Lesson(name, file, head.title, part, summary, steps)


def _prose(file: str, lines: list[Line]) -> Prose:
    for number, text in lines:
        with at_line(file, number):
            prose.check_line(text)
            prose.html(Prose(((number, text),)).filled())
    while lines and not lines[-1][1]:
        lines.pop()
    whole = Prose(tuple(lines))
    if lines:
        with at_line(file, lines[0][0]):  # a link may span lines
            prose.html(whole.filled(lambda reading: "0"))
    return whole


def _script(file: str, lines: list[Line]) -> Script:
    commands: list[Command] = []
    for number, text in lines:
        with at_line(file, number):
            commands += (Command.parse(part, number) for part in text.split(";") if part.strip())
    return tuple(commands)


def _choice(file: str, number: int, text: str) -> Choice:
    box, _, label = text.partition("]")
    with at_line(file, number):
        if not 0 < len(label.strip()) <= LONGEST_CHOICE:
            raise ValueError(f"A choice needs 1 to {LONGEST_CHOICE} characters.")
    return Choice(_prose(file, [(number, label.strip())]), "x" in box.lower())


def _check(file: str, number: int, text: str) -> Check:
    condition, _, label = (part.strip() for part in text.partition(":"))
    with at_line(file, number):
        parsed = Condition.parse(condition, number)
        if not label:
            raise ValueError("Say what the student must do: “@check som.nodes = 15: Use 15 nodes”.")
    return Check(parsed, _prose(file, [(number, label)]))


def _claims(file: str, lines: list[Line]) -> tuple[Condition, ...]:
    claims: list[Condition] = []
    for number, text in lines:
        with at_line(file, number):
            claims += (Condition.parse(p.strip(), number) for p in text.split(";") if p.strip())
    return tuple(claims)


def _numeric(file: str, section: Section, question: Prose) -> NumericQuestion | None:
    answers = section.entries["answer"]
    if not (answers or section.passages["ask"]):
        return None
    with at_line(file, section.line):
        if len(answers) != 1 or not question:
            raise ValueError("A question for a number needs one @ask, and one @answer.")
        if section.passages["predict"]:
            raise ValueError("A step has one question: @predict or @ask. Begin a new step.")
    line, text = answers[0]
    with at_line(file, line):
        return NumericQuestion.parse(question, text, line)


def _step(file: str, section: Section) -> LessonStep:
    def passage(keyword: str) -> Prose:
        return _prose(file, next(iter(section.passages[keyword]), []))

    step = LessonStep(
        line=section.line,
        title=section.title,
        setup=_script(file, section.entries["set"]),
        opening=passage("opening"),
        question=passage("predict"),
        choices=tuple(_choice(file, *line) for line in section.entries["choice"]),
        task=passage("task"),
        checks=tuple(_check(file, *line) for line in section.entries["check"]),
        hints=tuple(_prose(file, lines) for lines in section.passages["hint"]),
        solution=_script(file, section.entries["show"]),
        numeric=_numeric(file, section, passage("ask")),
        explanation=passage("explain"),
        claims=_claims(file, section.entries["claim"]),
        prompt=passage("write"),
    )
    with at_line(file, section.line):
        _check_parts(step, asks=bool(section.passages["predict"]))
    return step


def _check_parts(step: LessonStep, asks: bool) -> None:
    if asks and not (step.question and len(step.choices) > 1):
        raise ValueError("This step's @predict needs a question and at least two choices.")
    if asks and not any(choice.right for choice in step.choices):
        raise ValueError("Mark this step's right choice, as “- [x] right”.")
    parts = {"@task": step.task, "@check": step.checks, "@show": step.solution}
    missing = [keyword for keyword, part in parts.items() if not part]
    if missing and (len(missing) < len(parts) or step.hints):
        raise ValueError(
            f"A task needs @task, @check and @show, and this step has no {missing[0]}."
        )
    if not (
        step.opening
        or step.question
        or step.task
        or step.numeric
        or step.explanation
        or step.prompt
    ):
        raise ValueError("This step has no text.")
    if max(len(step.choices), len(step.checks), len(step.hints)) > MOST_OF_A_KIND:
        raise ValueError(f"A step has at most {MOST_OF_A_KIND} choices, checks or hints.")


def _check_readings(file: str, step: LessonStep, count: int) -> None:
    """A student's desk has no other step to read, and no result before the task is done."""
    live = [(c.condition.line, reading) for c in step.checks for reading in c.condition.readings]
    rehearsed = [(claim.line, reading) for claim in step.claims for reading in claim.readings]
    for passage in (*step.prose_before, *step.prose_after):
        for figure in passage.figures:
            with at_line(file, figure.line):
                if not figure.quoted and passage is not step.explanation:
                    name = figure.reading.name
                    raise ValueError(f"Outside @explain, give the value too: {{{name} = …}}.")
            (rehearsed if figure.quoted else live).append((figure.line, figure.reading))
    for line, reading in live:
        with at_line(file, line):
            if reading.step is not None:
                raise ValueError("Only a @claim or a quoted figure can read another step.")
    for line, reading in rehearsed:
        with at_line(file, line):
            if reading.step is not None and not 1 <= reading.step <= count:
                raise ValueError(f"There is no step {reading.step}. This lesson has {count}.")
