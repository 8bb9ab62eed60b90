"""What a lecturer can do with hand-ins."""

import base64
from dataclasses import replace

from pcasom.datasets import MAX_FILE_BYTES

from ...state import checks
from ...state.actions import action, opening, points
from ...state.course import LONGEST_STUDENT
from ...state.signals import Download
from ..lesson_state import LessonState
from ..marking import gradebook
from ..marking.pile import Pile
from ..marking.unpacking import MOST_FILES

PAGES = {"table": "Students by steps", "answers": "Answers side by side"}
CSV_FILES = {"marks": gradebook.marks_csv, "answers": gradebook.answers_csv}


def _file(sent: object) -> tuple[str, bytes | None]:
    entry = checks.mapping(sent, "A file")
    name, content = checks.text(entry.get("name"), "A file's name"), entry.get("content")
    if content is None:
        return name, None
    return name, base64.b64decode(checks.text(content, "A file", 2 * MAX_FILE_BYTES))


@action
def open_marking(state: LessonState) -> None:
    state.param.update(dialog="marking", draft=None)


@action
def bring_hand_ins(state: LessonState, files: object) -> None:
    """Each file has a `name` and, if the page could send it, its `content` in base64."""
    state.pile = state.pile.with_files([*map(_file, checks.listing(files, "Files", MOST_FILES))])


@action
def paste_hand_ins(state: LessonState, value: object) -> None:
    text = checks.text(value, "Pasted text", MAX_FILE_BYTES)
    state.pile = state.pile.with_files([("Pasted links", text)])


@action
def clear_hand_ins(state: LessonState) -> None:
    state.pile = Pile()


@action
def mark_lesson(state: LessonState, value: object) -> None:
    state.marked_lesson = checks.choice(value, "The lesson", state.pile.lesson_titles)


@action
def turn_marking_page(state: LessonState, page: object) -> None:
    state.marking_page = checks.choice(page, "The page", PAGES)


@action
def show_hand_in(state: LessonState, row: object) -> None:
    """A student's desk, with their answers beside it. Undo brings back the lecturer's desk."""
    points.require_unlocked(state)
    if not state.pile.rows:
        raise ValueError("Drop the hand-ins again.")
    chosen = state.pile.rows[checks.whole(row, "The hand-in", 0, len(state.pile.rows) - 1)]
    projector = state.projector
    opening.open_document(state, chosen.document)
    course = state.course
    if not course.student:  # the card is headed by a name, and an old link has none
        course = replace(course, student=chosen.name[:LONGEST_STUDENT])
    state.param.update(course=course, dialog="", projector=projector)
    state.seek(state.focus)


@action
def save_marking(state: LessonState, what: object) -> None:
    name = checks.choice(what, "The file", CSV_FILES)
    state.download = Download(f"{name}.csv", "text/csv", CSV_FILES[name](state.pile))
