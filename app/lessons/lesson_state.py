"""A visitor's state with lessons on offer. It judges the desk whenever the desk changes."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from pcasom.engine import Method

from ..state import State
from ..state.course import Progress
from ..state.settings import OVERLAYS
from .judging import Place, judged
from .library import Library

JUDGED = ["scene", "runs", "steps", "study", "tab", *OVERLAYS]


class LessonState(State):
    def __init__(
        self, library: Library, seed: int | None = None, methods: Iterable[type[Method]] = ()
    ) -> None:
        super().__init__(seed, methods)
        self.library = library
        #: Progress from earlier days that the browser has kept, by lesson.
        self.bookmarks: dict[str, Progress] = {}
        self._judging = True
        self.param.watch(lambda *_: self.judge(), JUDGED)

    @property
    def place(self) -> Place | None:
        """None while no lesson is open, or this applet does not have the one that is."""
        course = self.course
        lesson = self.library.lessons.get(course.current) if course.open else None
        return Place(lesson, course.lessons[lesson.name]) if lesson else None

    def judge(self) -> None:
        if self._judging and (here := self.place):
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
