"""What a course page's address asks to show, hide and lock."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlencode

from . import checks
from .settings import TABS

PARTS = {
    "menu": "Menu",
    "toolbar": "Toolbar",
    "history": "History buttons",
    "why": "See why",
    "side": "Side panel",
}
SWITCHES = {"locked": "Lock the data", "autoplay": "Play on opening"}
_WORDS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}


class Mistakes:
    """Gathers what is wrong in an address, so that one wrong value costs no other."""

    def __init__(self) -> None:
        self._messages: list[str] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except ValueError as mistake:
            self._messages.append(str(mistake))

    def refuse(self) -> None:
        if self._messages:
            raise ValueError(" ".join(dict.fromkeys(self._messages)))


def switch(word: str, name: str) -> bool:
    return _WORDS[checks.choice(word.lower() or "1", f"“{name}”", _WORDS)]


def listed(
    query: Mapping[str, str], name: str, choices: Collection[str], mistakes: Mistakes
) -> tuple[str, ...]:
    """Those of `choices` that a field with commas names."""
    words = [word.strip() for word in query.get(name, "").lower().split(",")]
    for word in filter(None, words):
        with mistakes.noted():
            checks.choice(word, f"Each of “{name}”", choices)
    return tuple(key for key in choices if key in words)


@dataclass(frozen=True)
class Embedding:
    compact: bool = False
    tabs: tuple[str, ...] = tuple(TABS)
    hide: tuple[str, ...] = ()
    locked: bool = False
    autoplay: bool = False

    @classmethod
    def from_query(cls, query: Mapping[str, str], mistakes: Mistakes) -> "Embedding":
        on = dict.fromkeys(("embed", *SWITCHES), False)
        for name in on:
            with mistakes.noted():
                on[name] = switch(query.get(name, "0"), name)
        tabs = listed(query, "tabs", TABS, mistakes) or tuple(TABS)
        hide = listed(query, "hide", PARTS, mistakes)
        return cls(on["embed"], tabs, hide, on["locked"], on["autoplay"])

    def query(self) -> str:
        fields = {
            "embed": "1" * self.compact,
            "tabs": ",".join(self.tabs) if self.tabs != tuple(TABS) else "",
            "hide": ",".join(self.hide),
            "locked": "1" * self.locked,
            "autoplay": "1" * self.autoplay,
        }
        return urlencode({name: value for name, value in fields.items() if value}, safe=",")

    @property
    def can_learn(self) -> bool:
        """A new start drops the history, which a page with no Learn button could not make again."""
        return "toolbar" not in self.hide

    @property
    def shown_tabs(self) -> tuple[str, ...]:
        """With locked data, the tabs that only edit it go too."""
        useful = tuple(tab for tab in self.tabs if not self.locked or tab not in ("data", "std"))
        return useful or self.tabs
