"""The lecturer sets the class an activity, and reveals what came of it."""

from ...display.frame import PIXELS
from ...lessons.prose import plain
from ...state import checks, links, scene_format
from ...state.actions import points
from ...state.actions.registry import action
from ...state.scene import NO_DATA
from .. import lines, one_desk
from ..activities import ANSWERS, BEST, Activity, LayALine, OneDesk, Question, SentScene
from ..class_state import ClassState

MOST_POINTS_EACH = 100
MOST_CHOICES = 8
LONGEST_QUESTION, LONGEST_CHOICE = 500, 200
#: Every phone keeps its own copy of a sent scene, on the server.
MOST_SENT_VALUES = 120_000


def _set(state: ClassState, activity: Activity) -> None:
    lecturer = state.lecturer()
    lecturer.panel = activity.kind
    # A press that is sent again after a lost connection must not throw the answers away.
    same = type(activity) is type(lecturer.activity) and vars(activity) == vars(lecturer.activity)
    if not same or lecturer.orders.revealed:
        lecturer.register.set_activity(activity)


def prepare_desk(state: ClassState) -> None:
    if state.course.open:
        raise ValueError("Leave the lesson first, as it is using the desk.")
    if not one_desk.has_room(state):
        points.load(state, NO_DATA, PIXELS)
        state.say("The desk is clear for the class. Undo brings your data back.")
    state.follow = True


@action
def collect_points(state: ClassState) -> None:
    state.lecturer()
    if not one_desk.has_room(state):
        recall_points(state)
    state.follow = True
    _set(state, OneDesk())


@action
def recall_points(state: ClassState) -> None:
    """Bring back the class's points that were taken off the desk."""
    lecturer = state.lecturer()
    prepare_desk(state)
    lecturer.register.recall_points()


@action
def set_allowance(state: ClassState, value: object) -> None:
    allowance = checks.whole(value, "Points each", 1, MOST_POINTS_EACH)
    state.lecturer().register.order(allowance=allowance)


@action
def start_round(state: ClassState) -> None:
    lecturer = state.lecturer()
    points.load(state, NO_DATA, PIXELS)
    lecturer.register.close_round()
    state.say("Everyone has their points to place again. Undo brings the last cloud back.")


@action
def ask_class(state: ClassState, question: object, choices: object = "") -> None:
    """One choice a line. A star in front marks a right one."""
    text = checks.text(question, "The question", LONGEST_QUESTION).strip()
    if not text:
        raise ValueError("Type a question first.")
    typed = [line.strip() for line in checks.text(choices, "The choices", 5000).splitlines()]
    offered = [choice for line in typed if (choice := line.removeprefix("*").strip())]
    if len(offered) == 1 or len(offered) > MOST_CHOICES or len(set(offered)) < len(offered):
        raise ValueError(f"Give 2 to {MOST_CHOICES} different choices, or none.")
    for choice in offered:
        checks.text(choice, "A choice", LONGEST_CHOICE)
    right = [line[1:].strip() for line in typed if line.startswith("*") and line[1:].strip()]
    _set(state, Question(text, offered, right))
    state.dialog = ""


def lesson_question(state: ClassState) -> Question | None:
    """What the step of the lecturer's open lesson asks, if anything."""
    step = state.place.step if state.place else None
    if step is None:
        return None
    asked = step.question or (step.numeric.question if step.numeric else step.prompt)
    if not asked:
        return None
    choices = [plain(choice.text) for choice in step.choices]
    right = [plain(choice.text) for choice in step.choices if choice.right]
    return Question(plain(asked), choices, right, plain(step.opening))


@action
def ask_step(state: ClassState) -> None:
    question = lesson_question(state)
    if question is None:
        raise ValueError("Open a lesson at a step that asks a question.")
    _set(state, question)


@action
def ask_for_lines(state: ClassState) -> None:
    if not (state.lens.planar and state.working.spread_cloud):
        raise ValueError("Put a cloud of two variables on the desk first.")
    _set(state, lines.task(state.spots))


@action
def reveal(state: ClassState, stage: object) -> None:
    lecturer = state.lecturer()
    last = BEST if isinstance(lecturer.activity, LayALine) else ANSWERS
    wanted = checks.whole(stage, "The stage", ANSWERS, last)
    lecturer.register.order(revealed=max(wanted, lecturer.orders.revealed))


@action
def send_scene(state: ClassState) -> None:
    values = state.scene.data.points.size
    if values > MOST_SENT_VALUES:
        raise ValueError(
            f"A class can be sent {MOST_SENT_VALUES:,} values, and this desk has {values:,}."
        )
    _set(state, SentScene(links.to_text(scene_format.encode(state, answers=False))))
    state.say("Your scene is sent.")
