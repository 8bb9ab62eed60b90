"""One visitor's whole applet, with no widget in it."""

import secrets
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import param

from pcasom.datasets import PointSet
from pcasom.engine import MAX_SEED, Cloud, Method, Points, seeded

from ..display.lens import Lens
from ..families import Family, rule_name, with_methods
from ..families.family import Offer
from ..shapes import Context, Shape, shape_of
from ..shapes.context import MapChoices
from .course import Course
from .draft import Draft
from .embedding import Embedding
from .overlays import OVERLAYS
from .run import Run, RunShelf
from .scene import Model, Scene, Slide, Working
from .settings import Settings
from .signals import Cue, Download, Grip, Notice, ShownSlide
from .study import Study
from .undo import UndoStack

T = TypeVar("T")


class StillReplaying(Exception):  # noqa: N818
    """An action needs a stored history that is not computed yet. A visit tries it again later."""

    def __init__(self, run: Run) -> None:
        self.run = run


def _slot(default: object = None) -> Any:
    """A reactive attribute whose type is given by its annotation."""
    return param.Parameter(default=default)


class State(Settings):
    """Actions (see `actions`) change it, and views watch its parameters."""

    scene: Scene = _slot()
    runs: dict[str, Run] = _slot()
    #: The record on view, for each family that does not show its last.
    steps: dict[str, int] = _slot()
    #: Whether playback is only passing the step on view.
    passing: bool = _slot(False)
    study: Study | None = _slot()
    draft: Draft | None = _slot()
    #: Where on the desk the pointer rests.
    pointer: Points | None = _slot()
    #: Where it rests on a map's own picture.
    map_pointer: Points | None = _slot()
    #: Whether a drag is turning the cloud, during which no film is worth making.
    turning: bool = _slot(False)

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
    slides: tuple[Slide, ...] = _slot(())
    slide: ShownSlide | None = _slot()
    course: Course = _slot(Course())

    def __init__(self, seed: int | None = None, methods: Iterable[type[Method]] = ()) -> None:
        """`methods` are offered beside the applet's own."""
        param.Parameterized.__init__(self, steps={}, runs={})
        self.families = with_methods(methods)
        self.rng = seeded(secrets.randbits(32) if seed is None else seed)
        self.undo_stack = UndoStack()
        #: The gesture in progress, and what it has hold of.
        self.grabbed: tuple[object, Grip | None] | None = None
        #: The record from which to play each run once it is complete.
        self.play_from: dict[str, int] = {}
        #: Whether a caller is there to try an action again after `StillReplaying`.
        self.can_wait = False
        #: The points that a lesson last made, as against those that the student drew.
        self.laid: PointSet | None = None
        self._recalled: dict[str, tuple[object, object]] = {}
        self._shelf = RunShelf()
        self._spare_study: Study | None = None
        scene = Scene()
        self.working = Working(scene.data, standardised=False)
        self.show(scene)

    def recalled(self, name: str, sources: object, compute: Callable[[], T]) -> T:
        """A costly value, which is computed again only when its `sources` have changed."""
        if name not in self._recalled or self._recalled[name][0] != sources:
            self._recalled[name] = sources, compute()
        return cast(T, self._recalled[name][1])

    def commit(self, scene: Scene, gesture: object = None, working: Working | None = None) -> None:
        """Make a change that undo can take back."""
        before = self.scene
        self.show(scene, working)
        self.undo_stack.remember(before, gesture)

    def commit_model(self, model: Model) -> None:
        self.commit(self.scene.with_model(self.focus, model))

    def show(self, scene: Scene, working: Working | None = None) -> None:
        """`working` spares centring the scene's points again, where the caller has done so."""
        working = working or self.working
        if not working.serves(scene):
            working = Working(scene.data, scene.standardised)
        runs = {
            key: self._shelf.run_for(scene, working, model, self.runs.get(key))
            for key, model in scene.models.items()
        }
        kept = {key for key, run in runs.items() if run is self.runs.get(key)}
        changes: dict[str, Any] = {"scene": scene, "turning": False}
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
        return self.families[self.focus]

    @property
    def model(self) -> Model:
        return self.scene.models[self.family.key]

    @property
    def run(self) -> Run:
        return self.runs[self.family.key]

    @property
    def shape(self) -> Shape[Any]:
        return shape_of(self.model.method)

    @property
    def offer(self) -> Offer:
        return self.family.menu[rule_name(self.model.method)]

    @property
    def variables(self) -> int:
        return self.scene.data.variables

    @property
    def cloud(self) -> Cloud:
        """The points that learn, or a refusal if there are none."""
        return self.context().cloud

    @property
    def lens(self) -> Lens:
        view = self.scene.projection, self.scene.frame, self.working.cloud, self.variables
        return self.recalled("lens", view, lambda: Lens(*view))

    @property
    def spots(self) -> Points:
        """Where the points lie on the desk."""
        return self.recalled("spots", self.lens, lambda: self.lens.to_desk(self.working.points))

    def context(self, key: str | None = None) -> Context:
        """For a family, or else the one in focus."""
        key, data = key or self.focus, self.scene.data
        look, method = self.families[key].look, self.scene.models[key].method
        row = min(self.row, max(len(data.points) - 1, 0))
        large = self.map_large and self.tab == key  # on the other tabs the desk is needed
        return Context(
            key,
            look,
            method,
            self.lens,
            data,
            self.working.cloud,
            self.working.to_own,
            self.pointer,
            row,
            MapChoices(self.map_picture, large, self.first_variable, self.map_pointer),
        )

    @property
    def asked(self) -> frozenset[str]:
        """The words in the names of what a lesson's step reads, such as "pca" and "fvu"."""
        return frozenset()

    def has_use(self, overlay: str) -> bool:
        """Whether a toggle of See why would show anything for this data and method."""
        declared = OVERLAYS[overlay]
        suits_data = declared.planar in (None, self.lens.planar)
        suits_method = declared.any_method or overlay in self.shape.overlays
        is_hidden = declared.card_only and "side" in self.embedding.hide
        return suits_data and suits_method and not is_hidden

    def shows(self, overlay: str) -> bool:
        return bool(getattr(self, overlay)) and self.has_use(overlay)

    @property
    def shown_overlays(self) -> list[str]:
        return list(filter(self.shows, OVERLAYS))

    @property
    def followers(self) -> list[str]:
        """The families that learn again when the points change."""
        return [key for key, model in self.scene.models.items() if model.legs and self.follow]

    def await_replay(self, key: str) -> None:
        """Call before changing anything, in an action that reads a family's history."""
        run = self.runs[key]
        if self.can_wait and run.is_replay and not run.done:
            raise StillReplaying(run)

    def play(self, first: int = 0) -> None:
        """Play the history in focus from a record, as soon as it is complete."""
        self.play_from[self.focus], self.line_in_hand = first, False
        self.report(self.run)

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
        return self._start_at(key, -1)

    def start_on_view(self, key: str) -> Points:
        """The nodes or weights that the desk shows, as a start."""
        self.await_replay(key)
        return self._start_at(key, self.step_on_view(key)).reshape(-1, self.variables)

    def _start_at(self, key: str, index: int) -> Points:
        model, run = self.scene.models[key], self.runs[key]
        if not (model.legs and run.steps):
            return model.start
        return shape_of(model.method).start_from(run.steps[index], self.context(key))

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
