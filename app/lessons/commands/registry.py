"""The table of commands."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass

from ...state import State
from .. import words

Effect = Callable[..., None]

#: Each command's effect, and how it is written.
COMMANDS: dict[str, tuple[Effect, str]] = {}


@dataclass(frozen=True)
class Command:
    line: int
    verb: str
    arguments: tuple[str, ...]

    @classmethod
    def parse(cls, text: str, line: int) -> "Command":
        first, *arguments = text.split()
        verb = words.known(first, "a command", COMMANDS)
        effect, usage = COMMANDS[verb]
        try:
            inspect.signature(effect).bind(None, *arguments)
        except TypeError:
            raise ValueError(f"Write this as “{usage}”, with ; between commands.") from None
        return cls(line, verb, tuple(arguments))

    def run(self, state: State) -> None:
        COMMANDS[self.verb][0](state, *self.arguments)


def command(usage: str) -> Callable[[Effect], Effect]:
    def register(effect: Effect) -> Effect:
        COMMANDS[usage.split()[0]] = effect, usage
        return effect

    return register
