"""Ways to write a lesson and to take one, with no browser."""

from pathlib import Path

from pcasom.app.lessons import LessonState, Library
from pcasom.app.lessons.views.results import figure
from pcasom.app.state import do
from tests.app.helpers import fragment_in

FIXTURES = Path(__file__).parent / "fixtures"
BUILT_IN = Library.load().lessons
HEAD = "@format pcasom lesson 1\n# Title\n## Step\n"  # so a step's first line is line 4


def library_of(folder, text, name="own.md"):
    (folder / name).write_text(text, encoding="utf-8")
    return Library.load(folder)


def opened(name, library=None, index=0, student=None):
    state = LessonState(seed=0, library=library or Library.load())
    if student:
        do(state, "set_student", value=student)
    do(state, "open_lesson", name=name)
    do(state, "go_to_step", index=index)
    state.finish()
    return state


def act(state, verb, **arguments):
    """A button of the step in hand."""
    do(state, verb, step=state.place.step.title, **arguments)
    state.finish()


def go_on(state):
    do(state, "go_to_step", index=state.place.index + 1)
    state.finish()


def response(state):
    return state.place.response


def right_number(state):
    """As the page would show it."""
    reading = state.place.step.numeric.reading
    return figure(reading.name, reading.gauge.read(state)).replace(",", "")


def handed_in(page, student="A student"):
    """The fragment of the link that Hand in gives."""
    return fragment_in(page.act("set_student", value=student).state, "hand_in")
