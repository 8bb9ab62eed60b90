"""A lesson's text: Markdown with no HTML or images, and with figures in braces."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from . import words
from .conditions import Quantity
from .gauges import Value

FIGURE = re.compile(r"(?<!\\)\{([^{}\n]*)\}")
SAFE_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)
NEW_TAB = {"target": "_blank", "rel": "noopener noreferrer"}


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Parse every link, so that `html` can refuse the bad ones by name."""
        return True


_MARKDOWN = _Markdown("commonmark", {"html": False}).disable(["heading", "lheading", "reference"])


@dataclass(frozen=True)
class Placeholder:
    """`{som.fvu}` is the student's own value, and `{som.fvu = 3.9%}` a quoted one."""

    line: int
    reading: Quantity
    quoted: str

    @classmethod
    def parse(cls, text: str, line: int) -> "Placeholder":
        name, equals, quoted = text.partition("=")
        reading = Quantity.parse(name)
        if reading.gauge.words:
            raise ValueError(f"“{reading.name}” is not a number, so it cannot be a figure.")
        if equals:
            reading.amount(quoted)
        return cls(line, reading, quoted.strip())

    def agrees(self, value: Value) -> bool:
        """Whether `value` rounds to the quoted figure."""
        decimals = len(re.sub(r"\D", "", self.quoted.partition(".")[2]))
        last_digit = 10.0 ** -(decimals + 2 * (self.reading.gauge.unit == "%"))
        quoted = self.reading.amount(self.quoted)
        return isinstance(value, float) and abs(value - quoted) <= 0.5000001 * last_digit


@dataclass(frozen=True)
class Prose:
    #: Each line, with its number in the file.
    lines: tuple[tuple[int, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.source)

    @property
    def source(self) -> str:
        return "\n".join(text for _, text in self.lines).strip()

    @property
    def figures(self) -> list[Placeholder]:
        return [
            Placeholder.parse(found, line)
            for line, text in self.lines
            for found in FIGURE.findall(text)
        ]

    def bare_numbers(self) -> Iterator[tuple[int, str]]:
        """The numbers that stand outside braces, formulae, links and names, with their lines."""
        for line, text in self.lines:
            outside = re.sub(r"`[^`]*`|\]\([^)]*\)", "", FIGURE.sub("", text))
            yield from ((line, found) for found in re.findall(rf"(?<!\w){words.NUMBER}", outside))

    def filled(self, own: Callable[[Quantity], str] = lambda reading: "") -> str:
        """The Markdown, with each figure in place of its braces."""

        def fill(found: re.Match[str]) -> str:
            figure = Placeholder.parse(found[1], 0)
            return figure.quoted or own(figure.reading)

        return FIGURE.sub(fill, self.source)


def check_line(text: str) -> None:
    """Refuse a line of prose that would not show as its author meant."""
    for found in FIGURE.findall(text):
        Placeholder.parse(found, 0)
    if re.search(r"(?<!\\)[{}]", FIGURE.sub("", text)):
        raise ValueError(r"A figure's braces must open and close on one line. A plain one is \{.")
    if re.search(r"</\w+>|<(?:br|hr|img)\b|<!--", text, re.IGNORECASE):
        raise ValueError("A lesson cannot hold HTML. Use Markdown, such as **bold**.")


@lru_cache(maxsize=512)
def html(markdown: str, inline: bool = False) -> Markup:
    """Raises ValueError for an image, or for a link that is not to the web or to mail."""
    blocks = _MARKDOWN.parseInline(markdown) if inline else _MARKDOWN.parse(markdown)
    for token in (child for block in blocks for child in block.children or ()):
        if token.type == "image":
            raise ValueError("A lesson cannot hold images. Link to the picture instead.")
        if token.type == "link_open":
            if not SAFE_LINK.match(str(token.attrs["href"])):
                raise ValueError("A link must begin with https://, http:// or mailto:.")
            token.attrs |= NEW_TAB
    return Markup(_MARKDOWN.renderer.render(blocks, _MARKDOWN.options, {}))


def plain(text: Prose) -> str:
    """As one line with no markup."""
    return html(text.filled()).striptags()
