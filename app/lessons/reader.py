"""Reads a lesson's file, as docs/lessons.md describes it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from . import prose, words
from .commands import Command
from .conditions import Condition
from .lesson import Check, Choice, Lesson, LessonStep, Script, at_line
from .prose import Prose

VERSION = 1
MAX_STEPS = 40
LONGEST_TITLE = 80
LONGEST_CHOICE = 300
LONGEST_LINE = 5000  # but for a line of commands, which may hold a link
MOST_OF_A_KIND = 20  # choices, checks or hints in one step

#: The text of these runs on to the next of them. The other keywords take one line.
PASSAGES = ("predict", "task", "hint", "explain", "write")
KEYWORDS = (*PASSAGES, "set", "check", "show", "claim", "note")

Line = tuple[int, str]


@dataclass
class _Draft:
    """The lines of the title's part or of one step, sorted by keyword."""

    line: int
    title: str
    passages: dict[str, list[list[Line]]] = field(default_factory=lambda: defaultdict(list))
    entries: dict[str, list[Line]] = field(default_factory=lambda: defaultdict(list))
    keyword: str = "opening"

    def __post_init__(self) -> None:
        if not 0 < len(self.title) <= LONGEST_TITLE:
            raise ValueError(f"A title needs 1 to {LONGEST_TITLE} characters.")
        self.passages["opening"].append([])

    def add_instruction(self, line: int, text: str) -> None:
        first, *rest = text.split(maxsplit=1)
        keyword = words.known(first.rstrip(":"), "a keyword", [f"@{k}" for k in KEYWORDS])[1:]
        if keyword in PASSAGES:
            if self.passages[keyword] and keyword != "hint":
                raise ValueError(f"A step has one @{keyword}. Begin a new step with “## Title”.")
            self.keyword = keyword
            self.passages[keyword].append([])
            self.add_prose(line, "".join(rest))
        elif keyword != "note":
            if not rest:
                raise ValueError(f"@{keyword} needs its text on the same line.")
            self.entries[keyword].append((line, rest[0]))

    def add_prose(self, line: int, text: str) -> None:
        if re.match(r"\s*[-*+]\s*\[[ xX]?\]", text):
            if self.keyword != "predict":
                raise ValueError("A choice must follow a @predict.")
            self.entries["choice"].append((line, text))
        elif self.keyword == "predict" and self.entries["choice"] and text:
            raise ValueError("A choice takes one line, as “- [ ] wrong” or “- [x] right”.")
        else:
            self.passages[self.keyword][-1].append((line, text))


def read_lesson(text: str, name: str, file: str) -> Lesson:
    """Raises a ValueError that names the file and the line of the first mistake."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1)]
    first = next((number for number, line in lines if line), 1)
    with at_line(file, first):
        _check_format(lines[first - 1][1])
    drafts: list[_Draft] = []
    for number, line in lines[first:]:
        with at_line(file, number):
            _sort_line(drafts, number, line)
    with at_line(file, drafts[-1].line if drafts else first):
        if not 1 < len(drafts) <= MAX_STEPS + 1:
            raise ValueError(f"A lesson needs “# Title”, then 1 to {MAX_STEPS} steps, “## Title”.")
    head, *parts = drafts
    summary = _prose(file, head.passages["opening"][0])
    with at_line(file, head.line):
        if summary.figures:
            raise ValueError("Figures belong in a step, not in the summary.")
    steps = tuple(_step(file, draft) for draft in parts)
    for step in steps:
        _check_readings(file, step, len(steps))
    return Lesson(name, file, head.title, summary, steps)


def _check_format(line: str) -> None:
    found = re.fullmatch(r"\s*@format:?\s+pcasom\s+lesson\s+([1-9]\d{0,8})", line, re.IGNORECASE)
    if not found:
        raise ValueError(f"A lesson begins with the line “@format pcasom lesson {VERSION}”.")
    if int(found[1]) > VERSION:
        raise ValueError(
            f"This lesson is in format {found[1]}, and this applet reads up to {VERSION}. "
            "Update pcasom."
        )


def _sort_line(drafts: list[_Draft], number: int, line: str) -> None:
    bare = line.strip()
    if len(bare) > LONGEST_LINE and not bare.lower().startswith(("@set", "@show")):
        raise ValueError(f"A line holds at most {LONGEST_LINE:,} characters.")
    if not (bare or drafts) or re.match(r"@note\b", bare, re.IGNORECASE):
        return
    level = len(bare) - len(bare.lstrip("#"))
    if not drafts and level != 1:
        raise ValueError("The lesson's title comes next, as “# Title”.")
    if level:
        title = bare.strip("#").strip()
        if drafts and level != 2:
            raise ValueError("After the lesson's title, each heading is a step's, as “## Title”.")
        if title in (draft.title for draft in drafts[1:]):
            raise ValueError("Two steps have this title. Progress is kept by title, so change one.")
        drafts.append(_Draft(number, title))
    elif not bare.startswith("@"):
        drafts[-1].add_prose(number, line)
    elif len(drafts) == 1:
        raise ValueError("Begin a step first, with “## Title”.")
    else:
        drafts[-1].add_instruction(number, bare)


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


def _step(file: str, draft: _Draft) -> LessonStep:
    def passage(keyword: str) -> Prose:
        return _prose(file, next(iter(draft.passages[keyword]), []))

    step = LessonStep(
        line=draft.line,
        title=draft.title,
        setup=_script(file, draft.entries["set"]),
        opening=passage("opening"),
        question=passage("predict"),
        choices=tuple(_choice(file, *line) for line in draft.entries["choice"]),
        task=passage("task"),
        checks=tuple(_check(file, *line) for line in draft.entries["check"]),
        hints=tuple(_prose(file, lines) for lines in draft.passages["hint"]),
        solution=_script(file, draft.entries["show"]),
        explanation=passage("explain"),
        claims=_claims(file, draft.entries["claim"]),
        prompt=passage("write"),
    )
    with at_line(file, draft.line):
        _check_parts(step, asks=bool(draft.passages["predict"]))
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
    if not (step.opening or step.question or step.task or step.explanation or step.prompt):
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
