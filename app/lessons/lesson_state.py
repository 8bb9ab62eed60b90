"""A visitor's state with lessons on offer. It judges the desk whenever the desk changes."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from pcasom.engine import Method

from ..state import State
from ..state.settings import SETTINGS
from .commands import Command
from .judging import Place, judged
from .keeper import Keeper
from .lesson import LessonStep
from .library import Library
from .marking.pile import Pile

JUDGED = ["scene", "runs", "steps", "study", "passing", *SETTINGS]
#: By the commands of a model answer.
PARTS_FOR = {"why": {"show", "hide", "line"}, "knobs": {"nodes", "option"}}


class LessonState(State):
    def __init__(
        self, library: Library, seed: int | None = None, methods: Iterable[type[Method]] = ()
    ) -> None:
        super().__init__(seed, methods)
        self.library = library
        self.keeper = Keeper()
        #: Whether Hand in asks again for a name that it already has.
        self.renaming = False
        self.pile = Pile()
        self.marked_lesson, self.marking_page = "", "table"
        self._judging = True
        self.param.watch(lambda *_: self.judge(), JUDGED)

    @property
    def place(self) -> Place | None:
        """None unless the visitor is taking a lesson that this applet has."""
        course = self.course
        taking = course.open and not course.borrowed
        lesson = self.library.lessons.get(course.current) if taking else None
        return Place(lesson, course.lessons[lesson.name]) if lesson else None

    @property
    def asked(self) -> frozenset[str]:
        step = here.step if (here := self.place) else None
        names = (reading.name for reading in step.readings) if step else ()
        return frozenset(word for name in names for word in name.split("."))

    @property
    def _left_to_do(self) -> Sequence[Command]:
        """The model answer to the task in hand."""
        here = self.place
        if here is None or here.step is None or here.predicting or here.response.done:
            return ()
        return here.step.solution

    @property
    def needed_overlays(self) -> list[str]:
        shown = (command.arguments for command in self._left_to_do if command.verb == "show")
        return [name.lower() for names in shown for name in names]

    @property
    def needed_parts(self) -> list[str]:
        """The parts of the page that the task in hand cannot be done without."""
        verbs = {command.verb for command in self._left_to_do}
        if self.shows("own_line"):  # it is dragged on the desk
            verbs.discard("line")
        return [part for part, commands in PARTS_FOR.items() if verbs & commands]

    def require_place(self) -> Place:
        if (here := self.place) is None:
            raise ValueError("Open a lesson first.")
        return here

    def require_step(self, title: object) -> tuple[Place, LessonStep]:
        """A button names its step, so that a late second click cannot act on the next."""
        here = self.place
        if here is None or here.step is None or here.step.title != title:
            raise ValueError("That step of the lesson is no longer open.")
        return here, here.step

    @property
    def needs_student(self) -> bool:
        """Whether the step in hand waits for a name or ID from which to make its data."""
        here = self.place
        personal = here and here.step and here.lesson.is_personal(here.index)
        return bool(personal) and not self.course.student

    def judge(self) -> None:
        if self._judging and (here := self.place) and not self.needs_student:
            after = judged(self, here)
            if after != self.course:
                self.course = after

    @contextmanager
    def unjudged(self) -> Iterator[None]:
        """For a lesson's own commands, which must not complete the student's task."""
        self._judging = False
        try:
            yield
        finally:
            self._judging = True
