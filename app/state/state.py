"""One visitor's whole applet, with no widget in it."""

import secrets
from dataclasses import dataclass
from typing import Any

import param

from pcasom.engine import MAX_SEED, Points, seeded

from .course import Course
from .draft import Draft
from .embedding import Embedding
from .families import FAMILIES, Family
from .run import Run, RunShelf
from .scene import Model, Scene, Working
from .settings import Settings
from .starts import Setting
from .study import Study
from .undo import UndoStack


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    refusal: bool = False


@dataclass(frozen=True, eq=False)
class Cue:
    """Asks the player to show a step, and perhaps to play on from it."""

    key: str
    step: int
    play: bool


@dataclass(frozen=True, eq=False)
class Download:
    """A file for the visitor. With `rasterise`, the page turns the SVG text into a PNG."""

    name: str
    media_type: str
    text: str
    rasterise: bool = False


def _slot(default: object = None) -> Any:
    """A reactive attribute whose type is given by its annotation."""
    return param.Parameter(default=default)


class State(Settings):
    """Actions (see `actions`) change it, and views watch its parameters."""

    scene: Scene = _slot()
    runs: dict[str, Run] = _slot()
    #: The record on view, for each family that does not show its last.
    steps: dict[str, int] = _slot()
    study: Study | None = _slot()
    draft: Draft | None = _slot()
    #: Where on the desk the pointer rests, while Owners is on.
    pointer: Points | None = _slot()

    notice: Notice | None = _slot()
    dialog: str = _slot("")
    cue: Cue | None = _slot()
    download: Download | None = _slot()

    #: The page's address, less its query and fragment.
    address: str = _slot("")
    #: The address' query fields and fragment, where they set a scene.
    opening: tuple[dict[str, str], str] | None = _slot()
    embedding: Embedding = _slot(Embedding())
    #: The choices of the Share dialog.
    sharing: Embedding = _slot(Embedding(compact=True))
    course: Course = _slot(Course())

    def __init__(self, seed: int | None = None) -> None:
        param.Parameterized.__init__(self, steps={}, runs={})
        self.rng = seeded(secrets.randbits(32) if seed is None else seed)
        self.undo_stack = UndoStack()
        #: What the stroke in progress has grabbed, by the stroke's number.
        self.grabbed: tuple[object, tuple[str, int] | None] | None = None
        #: The record from which to play each run once it is complete.
        self.play_from: dict[str, int] = {}
        #: Costly figures that `readings` has worked out for the present scene.
        self.kept: dict[str, Any] = {}
        self._shelf = RunShelf()
        self._spare_study: Study | None = None
        scene = Scene()
        self.working = Working(scene.data.points, standardised=False)
        self.show(scene)

    def commit(self, scene: Scene, gesture: object = None) -> None:
        """Make a change that undo can take back."""
        before = self.scene
        self.show(scene)
        self.undo_stack.remember(before, gesture)

    def show(self, scene: Scene) -> None:
        working = self.working
        if not working.serves(scene):
            working = Working(scene.data.points, scene.standardised)
        runs = {
            key: self._shelf.run_for(scene, working, model, self.runs.get(key))
            for key, model in scene.models.items()
        }
        kept = {key for key, run in runs.items() if run is self.runs.get(key)}
        changes: dict[str, Any] = {"scene": scene}
        if len(kept) < len(runs):
            steps = {key: step for key, step in self.steps.items() if key in kept}
            changes |= {"runs": runs, "steps": steps}
        if self.study and not self.study.is_about(scene):
            changes["study"], self._spare_study = None, self.study
        self.working = working
        self.play_from = {key: step for key, step in self.play_from.items() if key in kept}
        self.param.update(**changes)

    def revisit(self, scene: Scene) -> None:
        """Show a scene from undo or redo, with the comparison that leaving it had closed."""
        spare = self._spare_study
        self.show(scene)
        if spare and self.study is None and spare.is_about(scene):
            self.study, self._spare_study = spare, None

    @property
    def family(self) -> Family:
        return FAMILIES[self.focus]

    @property
    def model(self) -> Model:
        return self.scene.models[self.family.key]

    @property
    def run(self) -> Run:
        return self.runs[self.family.key]

    def step_on_view(self, key: str) -> int:
        """A run that is still learning shows its latest record."""
        run = self.runs[key]
        last = max(len(run.steps) - 1, 0)
        return min(self.steps.get(key, last), last) if run.done else last

    def seek(self, key: str) -> None:
        """Make the player show the step on view, where the state has chosen it."""
        if self.runs[key].done:  # otherwise the film that is still to come will carry the step
            self.cue = Cue(key, self.step_on_view(key), play=False)

    def last_start(self, key: str) -> Points:
        """Where a family's nodes or weights have got to, as a start."""
        model, run = self.scene.models[key], self.runs[key]
        if model.end is not None and not run.done:
            return model.end
        if not (model.legs and run.steps):
            return model.start
        return FAMILIES[key].starts.taken_from(run.steps[-1], self.scene.frame)

    def setting(self, key: str) -> Setting:
        method = self.scene.models[key].method
        return Setting(method, self.scene.frame, self.new_seed(), self.working.cloud)

    def new_seed(self) -> int:
        return int(self.rng.randint(0, MAX_SEED, dtype="uint32"))

    def say(self, text: str) -> None:
        self.notice = Notice(text)

    @property
    def job(self) -> Run | Study | None:
        """What is left to compute next, the history on view first."""
        jobs = (self.run, *self.runs.values(), self.study)
        return next((job for job in jobs if job and not job.done), None)

    def work(self, seconds: float) -> None:
        """Carry on with the next job for about that long."""
        job = self.job
        if job:
            job.advance(seconds)
            self.report(job)

    def finish(self) -> None:
        """Compute all that is left, for callers with no page to keep alive."""
        while self.job:
            self.work(1)

    def report(self, job: Run | Study) -> None:
        """Tell the views that a job has moved on, and play a history that is now complete."""
        for key in [key for key in self.play_from if self.runs[key].done]:
            self.cue = Cue(key, self.play_from.pop(key), play=True)
        self.param.trigger("study" if job is self.study else "runs")
