"""Answers that the browser keeps from one day to the next.

They are only ever offered, so tabs do not mix and a shared computer passes on nothing unasked.
"""

from contextlib import suppress
from typing import Any

from ..state import links
from ..state.course import Course, Progress
from .lesson_state import LessonState

NOT_BEGUN = Progress("", "")


def read(text: object) -> dict[str, Progress]:
    """What the browser has kept. Damage there must not stop a visit."""
    with suppress(ValueError):
        if isinstance(text, str):
            return dict(Course.decode({"progress": links.from_text(text)}).lessons)
    return {}


class Keeper:
    """Tells the browser what to keep. It gives up no answer unless the visitor asks it to."""

    def __init__(self) -> None:
        self._course: Course | None = None
        self._kept: dict[str, Progress] = {}

    def update(self, state: LessonState) -> dict[str, Any]:
        before, now = self._course, state.course
        changed: dict[str, Progress] = {}
        if before is not None:
            if _may_keep(state.bookmarks.get(now.current), before, now):
                state.bookmarks = {**state.bookmarks, now.current: now.lessons[now.current]}
            changed = {k: v for k, v in state.bookmarks.items() if v is not self._kept.get(k)}
        self._course, self._kept = now, state.bookmarks
        stored: dict[str, Any] = (Course(changed).encode() or {}).get("progress", {})
        return stored


def _may_keep(kept: Progress | None, before: Course, now: Course) -> bool:
    """Progress that came with a scene may be someone else's, and looking at it changes nothing."""
    old, new = before.lessons.get(now.current), now.lessons.get(now.current)
    if old is None or new is None or old == new or before.origin is not now.origin:
        return False
    if kept and kept.steps and kept.steps == old.steps:
        return True
    return bool(new.steps) and new.steps != old.steps and not (kept and _has_more(kept, new))


def _has_more(kept: Progress, progress: Progress) -> bool:
    """Whether it holds an answer, or a finished task, that `progress` does not."""
    return any(
        getattr(response, part) not in ("", False, getattr(progress.response(title), part))
        for title, response in kept.steps.items()
        for part in ("answer", "note", "done")
    )


def on_offer(state: LessonState, name: str) -> Progress | None:
    """The browser's answers to a lesson, where they are not those in hand."""
    kept: Progress | None = state.bookmarks.get(name)
    return kept if kept and _has_more(kept, state.course.lessons.get(name, NOT_BEGUN)) else None
