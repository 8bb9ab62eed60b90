"""What a reply says of the page's actions, besides how far they have got."""

from typing import Any

from ..state import State

#: The page sends these by itself, so they leave the last notice standing.
PASSIVE_ACTIONS = ("show_step", "point_at", "point_at_map", "read_answers")
#: What these bring is in no scene, so after a lost connection the page must bring it again.
TABLES, HAND_INS = ("bring_file", "bring_text"), ("bring_hand_ins", "paste_hand_ins")
MARKING_CHOICES = ("mark_lesson", "turn_marking_page")


class Receipts:
    def __init__(self) -> None:
        self._refused: dict[int, str] = {}
        self._preview: list[int] = []
        self._pile: list[int] = []
        #: Whether the work that the page brought could not be opened.
        self.unopened = False

    def note(self, state: State, number: int, verb: object, refusal: str) -> None:
        if refusal:
            self._refused[number] = refusal
            return
        if state.draft is None or verb in TABLES:
            self._preview.clear()
        if state.draft is not None and state.download is None and verb not in PASSIVE_ACTIONS:
            self._preview.append(number)
        if verb in HAND_INS or verb in MARKING_CHOICES:
            self._pile.append(number)
        elif verb == "clear_hand_ins":
            self._pile.clear()

    def take(self, dialog: str) -> dict[str, Any]:
        once = {"refused": self._refused, "unopened": self.unopened}
        self._refused, self.unopened = {}, False
        return once | {"toRepeat": self._pile + self._preview, "dialog": dialog}
