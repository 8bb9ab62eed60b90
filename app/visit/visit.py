"""One page's conversation with its state: numbered actions in, acknowledged updates out.

It knows neither Panel nor threads, and its host calls `turn` for it, one call at a time.
"""

import logging
import time
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from pcasom.datasets import MAX_FILE_BYTES
from pcasom.engine import MAX_SEED, seeded

from ..lessons import LessonState, Library, open_address, read_answers
from ..state import State, checks, do
from ..state.actions.looking import open_dialog
from ..state.run import Run
from ..state.scene import Scene
from ..state.signals import Notice
from ..state.state import StillReplaying
from ..views import VIEWS
from ..views.dialogs.no_class import NEEDS_A_SERVER
from . import checkpoint, wire
from .receipts import PASSIVE_ACTIONS, Receipts
from .reporter import Reporter
from .wire import Reply

log = logging.getLogger(__name__)

SLICE_SECONDS = 0.02
PROGRESS_SECONDS = 0.25
#: The page keeps at most a fifth of this in flight, so only a broken page reaches it.
LONGEST_INBOX = 200
FAULT = "Something went wrong in the applet, so that change was not made."


class Visit:
    def __init__(self, library: Library, shared: LessonState | None = None) -> None:
        """A `shared` state outlives the page, and others may change it."""
        self._library, self._shared = library, shared
        self._inbox: deque[dict[str, Any]] = deque()
        self.state: LessonState | None = None
        self._reporter: Reporter | None = None
        self._epoch: object = None
        self._acknowledged = 0
        self._receipts = Receipts()
        self._reported_at = 0.0
        #: Set by the host while many other visitors wait.
        self.hurried = False
        #: Whether this turn has answered only pieces of a stroke that goes on.
        self._mid_stroke = self._owes_html = False

    def post(self, message: object) -> None:
        if isinstance(message, dict) and len(self._inbox) < LONGEST_INBOX:
            self._inbox.append(message)

    @property
    def has_mail(self) -> bool:
        return bool(self._inbox)

    @property
    def has_work(self) -> bool:
        if self.state is None or self._reporter is None:
            return self.has_mail
        has_news = self._reporter.has_news or self._owes_html
        return self.has_mail or has_news or self.state.job is not None

    def turn(self) -> Reply | None:
        """Answer the waiting messages or, if there are none, learn for one slice."""
        try:
            return self._turn()
        except Exception:
            log.exception("A scene could not be computed or shown")
            return self._step_back()

    def _step_back(self) -> Reply | None:
        """Return to the scene before the one that failed."""
        state = self.state
        if state is None or self._reporter is None:
            return None
        self._reporter.close()
        state.show(state.undo_stack.earlier.pop() if state.undo_stack.earlier else Scene())
        state.param.update(study=None, dialog="", notice=Notice(FAULT, refusal=True))
        self._reporter, self._mid_stroke = Reporter(state), False
        return self._reply(self._reporter)

    def _turn(self) -> Reply | None:
        began, answered = time.perf_counter(), self.has_mail
        job, self._mid_stroke = self.state.job if self.state else None, answered
        while self._inbox:
            message = self._inbox.popleft()
            try:
                self._receive(message)
            except StillReplaying as delay:
                self._inbox.appendleft(message)
                return self._catch_up(delay.run)
            if time.perf_counter() - began > SLICE_SECONDS:
                break
        if self.state is None or self._reporter is None:
            return None
        # A job just begun gets a slice too, so that a quick run arrives with its acknowledgement.
        if not answered or self.state.job is not job:
            job = self.state.job
            self.state.work(SLICE_SECONDS)
        waiting = job is not None and not job.done
        if not answered and waiting and began - self._reported_at < PROGRESS_SECONDS:
            return None
        return self._reply(self._reporter)

    def _catch_up(self, run: Run) -> Reply | None:
        """An action waits for a stored history, so that it does what it would have done before."""
        run.advance(SLICE_SECONDS)
        if self.state is None or self._reporter is None:
            return None
        self.state.report(run)
        is_due = time.perf_counter() - self._reported_at >= PROGRESS_SECONDS
        return self._reply(self._reporter) if is_due else None

    def _reply(self, reporter: Reporter) -> Reply:
        self._reported_at = time.perf_counter()
        receipts = self._receipts.take(self.state.dialog if self.state else "")
        self._owes_html = self.hurried and self._mid_stroke
        update = self._amended(reporter.report(self._regions()))
        return wire.pack({**update, **receipts, "epoch": self._epoch, "ack": self._acknowledged})

    def abandon(self) -> None:
        """Give up where even stepping back fails. The page has the work, and reconnects."""
        if self._reporter:
            self._reporter.close()
        self.state = self._reporter = None
        self._inbox.clear()

    def _receive(self, message: dict[str, Any]) -> None:
        if "hello" in message:
            self._begin(message)
            return
        number, verb = message.get("number"), message.get("do")
        if self.state is None or not isinstance(number, int) or number <= self._acknowledged:
            return
        state, mid_stroke = self.state, False
        if verb not in PASSIVE_ACTIONS:
            state.notice = None
        with refusals_shown(state):
            arguments = checks.mapping(message.get("args", {}), "An action's arguments")
            self._act(state, verb, arguments)
            mid_stroke = arguments.get("last") is False
        self._mid_stroke &= mid_stroke
        self._acknowledged = number
        notice = state.notice
        is_refused = notice and notice.refusal and verb not in PASSIVE_ACTIONS
        self._receipts.note(state, number, verb, notice.text if notice and is_refused else "")

    def _begin(self, hello: dict[str, Any]) -> None:
        if self._reporter:
            self._reporter.close()
        self.state = state = self._shared or self._new_state()
        self._reporter, self._acknowledged = Reporter(state), 0
        self._receipts, self._mid_stroke, state.can_wait = Receipts(), False, True
        kept, points, blank = hello.get("kept"), b"", state.scene
        with refusals_shown(state):
            self._epoch = checks.whole(hello["hello"], "A greeting", 0, 2**53)
            if self._shared:
                return
            if "seed" in hello:
                state.rng = seeded(checks.whole(hello["seed"], "A seed", 0, MAX_SEED))
            read_answers(state, hello.get("answers"))
            state.address = checks.text(hello.get("address", ""), "The address")
            query = checks.text(hello.get("query", ""), "The address", 10_000)
            fragment = checks.text(hello.get("fragment", ""), "A link", MAX_FILE_BYTES)
            document, points = checkpoint.read(kept) if kept else (None, b"")
            open_address(state, query, fragment, document)
        self._receipts.unopened = bool(kept) and state.scene is blank
        with refusals_shown(state):  # a mistake in the address must not cost the undo steps
            if not self._receipts.unopened:
                self._reporter.kept.resume(state, points, hello.get("undo", []))
            if dialog := hello.get("dialog"):
                open_dialog(state, dialog)
        with refusals_shown(state):
            self._join_class(checks.mapping(hello.get("class", {}), "A class"))

    # A server's visits extend these five.

    def _regions(self) -> Iterable[str]:
        """In a hurry, the page's words can wait for a quieter turn. A stroke's points do not."""
        return ["status"] if self._owes_html else VIEWS

    def _new_state(self) -> LessonState:
        return LessonState(self._library)

    def _join_class(self, asked: dict[str, Any]) -> None:
        if asked.get("code"):
            raise ValueError(NEEDS_A_SERVER)

    def _act(self, state: State, verb: object, arguments: dict[str, Any]) -> None:
        do(state, verb, **arguments)

    def _amended(self, update: dict[str, Any]) -> dict[str, Any]:
        return update


@contextmanager
def refusals_shown(state: State) -> Iterator[None]:
    """A failed action is still acknowledged, or the page would send it for ever."""
    try:
        yield
    except StillReplaying:
        raise
    except ValueError as refusal:
        state.notice = Notice(str(refusal), refusal=True)
    except Exception:
        log.exception("An action failed")
        state.notice = Notice(FAULT, refusal=True)
