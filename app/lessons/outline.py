"""Sorts the lines of a lesson's file by step and by keyword."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from . import words
from .lesson import at_line

VERSION = 1
MAX_STEPS = 40
LONGEST_TITLE = 80
LONGEST_LINE = 5000  # but for a line of commands, which may hold a link

#: The text of these runs on to the next of them. The other keywords take one line.
PASSAGES = ("predict", "task", "hint", "ask", "explain", "write")
KEYWORDS = (*PASSAGES, "set", "check", "show", "answer", "claim", "note")
PART = re.compile(r"\s*@part\b:?\s*(.*)", re.IGNORECASE)

Line = tuple[int, str]


@dataclass
class Section:
    """The lines of the title's section or of one step, sorted by keyword."""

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


def outline(text: str, file: str) -> tuple[str, list[Section]]:
    """The lesson's part of the course, and its sections: the title's, then one for each step."""
    lines = [(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1)]
    first = next((number for number, line in lines if line), 1)
    with at_line(file, first):
        _check_format(lines[first - 1][1])
    sections: list[Section] = []
    parts: list[str] = []
    for number, line in lines[first:]:
        with at_line(file, number):
            if named := PART.fullmatch(line):
                if parts or len(sections) > 1 or not 0 < len(named[1]) <= LONGEST_TITLE:
                    raise ValueError("Write one “@part Title”, before the first step.")
                parts.append(named[1])
            else:
                _sort_line(sections, number, line)
    with at_line(file, sections[-1].line if sections else first):
        if not 1 < len(sections) <= MAX_STEPS + 1:
            raise ValueError(f"A lesson needs “# Title”, then 1 to {MAX_STEPS} steps, “## Title”.")
    return "".join(parts), sections


def _check_format(line: str) -> None:
    found = re.fullmatch(r"\s*@format:?\s+pcasom\s+lesson\s+([1-9]\d{0,8})", line, re.IGNORECASE)
    if not found:
        raise ValueError(f"A lesson begins with the line “@format pcasom lesson {VERSION}”.")
    if int(found[1]) > VERSION:
        raise ValueError(
            f"This lesson is in format {found[1]}, and this applet reads up to {VERSION}. "
            "Update pcasom."
        )


def _sort_line(sections: list[Section], number: int, line: str) -> None:
    bare = line.strip()
    if len(bare) > LONGEST_LINE and not bare.lower().startswith(("@set", "@show")):
        raise ValueError(f"A line holds at most {LONGEST_LINE:,} characters.")
    if not (bare or sections) or re.match(r"@note\b", bare, re.IGNORECASE):
        return
    level = len(bare) - len(bare.lstrip("#"))
    if not sections and level != 1:
        raise ValueError("The lesson's title comes next, as “# Title”.")
    if level:
        title = bare.strip("#").strip()
        if sections and level != 2:
            raise ValueError("After the lesson's title, each heading is a step's, as “## Title”.")
        if title in (section.title for section in sections[1:]):
            raise ValueError("Two steps have this title. Progress is kept by title, so change one.")
        sections.append(Section(number, title))
    elif not bare.startswith("@"):
        sections[-1].add_prose(number, line)
    elif len(sections) == 1:
        raise ValueError("Begin a step first, with “## Title”.")
    else:
        sections[-1].add_instruction(number, bare)
