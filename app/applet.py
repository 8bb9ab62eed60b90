"""The applet as a Panel component, for a notebook or a page of your own."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import panel as pn
import param
from bokeh.document import Document
from panel.custom import JSComponent

from pcasom.engine import History, Method

from .lessons import LessonState, Library
from .page.bundle import component_script
from .page.line import Line
from .page.tables import point_set
from .state.actions import points as point_actions
from .state.run import Run
from .visit import Reply, Visit
from .visit.scheduler import SCHEDULER

log = logging.getLogger(__name__)

#: A view that goes with its browser tab says no goodbye, so the oldest make way.
MOST_VIEWS = 8


class _Points(param.Parameter[Any]):
    """Whatever is assigned goes on the desk, and the parameter holds it as an array."""

    def __set__(self, applet: "Applet | None", value: object) -> None:
        super().__set__(applet, value if applet is None else applet._put_on_desk(value))


class _SharedVisit(Visit):
    """Long turns run in threads, and every view of an applet acts on its one state."""

    def __init__(self, state: LessonState, lock: threading.RLock) -> None:
        super().__init__(state.library, state)
        self._lock = lock

    def turn(self) -> Reply | None:
        with self._lock:
            return super().turn()


class Applet(JSComponent):
    """The whole applet. Its work lives in this object, and not in the browser."""

    points = _Points(
        allow_refs=False,
        doc="The points on the desk, as a read-only (m, d) array. Takes a data frame too.",
    )
    history = param.ClassSelector(
        class_=History,
        constant=True,
        doc="The finished run of the method on view, or None.",
    )

    _rename = {"points": None, "history": None}  # noqa: RUF012 (the browser needs neither)
    _esm = component_script()

    def __init__(
        self,
        points: object = None,
        *,
        methods: Iterable[type[Method]] = (),
        lessons: str | Path | None = None,
        **layout: Any,
    ) -> None:
        """`methods` join the menus, and `lessons` is a folder of your own lessons.

        `layout` is as for any Panel component.
        """
        if "width" not in layout:
            layout.setdefault("sizing_mode", "stretch_width")
        super().__init__(**{"height": 720, **layout})  # type: ignore[no-untyped-call]
        self._state = LessonState(Library.load(Path(lessons) if lessons else None), methods=methods)
        self._lock = threading.RLock()
        self._lines: dict[str, Line] = {}
        #: The scheduler's loop. A notebook's kernel may hear each view in a thread of its own.
        self._loop: asyncio.AbstractEventLoop | None = None
        with suppress(RuntimeError):
            self._loop = asyncio.get_running_loop()
        self._published: Run | None = None
        self.points = self._state.scene.data.points if points is None else points

    def _put_on_desk(self, table: object) -> object:
        state = self._state
        if table is not state.scene.data.points:
            with self._lock:
                point_actions.load(state, point_set(table))
            self._publish_history()
            if self._loop:
                self._loop.call_soon_threadsafe(self._wake_views)
        state.scene.data.points.setflags(write=False)
        return state.scene.data.points

    def _handle_msg(self, data: object) -> None:
        self._loop = self._loop or asyncio.get_running_loop()
        self._loop.call_soon_threadsafe(self._hear, data, pn.state.curdoc)

    def _hear(self, data: object, document: Document | None) -> None:
        match data:
            case [str(view), None]:
                self._close_view(view)
            case [str(view), piece]:
                if view not in self._lines:
                    self._open_view(view, document)
                self._lines[view].hear(piece)

    def _open_view(self, view: str, document: Document | None) -> None:
        deliver: Callable[[object], None] = partial(self._deliver, view)
        self._lines[view] = Line(_SharedVisit(self._state, self._lock), document, deliver)
        for oldest in list(self._lines)[:-MOST_VIEWS]:
            self._close_view(oldest)

    def _close_view(self, view: str) -> None:
        if line := self._lines.pop(view, None):
            line.visit.abandon()

    def _deliver(self, view: str, message: object) -> None:
        self._send_msg([view, message])
        self._wake_views()
        try:
            with param.parameterized.batch_call_watchers(self):
                if self.points is not self._state.scene.data.points:
                    self.points = self._state.scene.data.points
                self._publish_history()
        except Exception:  # a mistake in the user's own callback must not end the visit
            log.exception("A watcher of the applet failed")

    def _wake_views(self) -> None:
        for line in self._lines.values():
            SCHEDULER.wake(line)

    def _publish_history(self) -> None:
        run = self._state.run if self._state.run.has_result else None
        if run is not self._published:
            self._published = run
            with param.edit_constant(self):
                self.history = run and History(run.working.points, run.steps, run.stop)
