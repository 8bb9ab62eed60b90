"""Files for the visitor to keep."""

from dataclasses import replace

from pcasom.datasets import csv_text, write_points
from pcasom.engine import Step

from .. import checks, links, scene_format
from ..readings import reading
from ..run import Run
from ..script import script
from ..signals import Download
from ..state import State
from .registry import action

CSV = "text/csv"
MOST_MODEL_CELLS = 16_000  # a spreadsheet has 16,384 columns


def _finished_run(state: State) -> Run:
    state.await_replay(state.focus)
    run = state.run
    if not run.has_result:
        raise ValueError(f"There is no {state.family.label} history yet. Press Learn first.")
    return run


@action
def save_points(state: State) -> None:
    if len(state.scene.data.points) == 0:
        raise ValueError("There are no points to save yet.")
    state.download = Download("points.csv", CSV, write_points(state.scene.data))


def _model_cells(state: State, step: Step) -> dict[str, float]:
    variables = "xy" if state.variables == 2 else state.scene.data.names
    return {
        f"{name} {variable}": value
        for name, vector in state.shape.vectors(step).items()
        for variable, value in zip(variables, vector.tolist(), strict=True)
    }


@action
def save_history(state: State) -> None:
    """One row a record. A growing chain leaves its later nodes' cells empty at first."""
    run = _finished_run(state)
    names = list(_model_cells(state, run.steps[-1]))
    if len(names) > MOST_MODEL_CELLS:
        state.say(
            f"A step's {len(names):,} numbers would not fit a spreadsheet's row, so the file has "
            "only the FVU and the captions. The Python script gives them all."
        )
        names = []
    rows = (
        [number, fvu, step.mark, step.caption, *cells, *[None] * (len(names) - len(cells))]
        for number, (step, fvu) in enumerate(zip(run.steps, run.fvu, strict=True))
        for cells in [list(_model_cells(state, step).values()) if names else []]
    )
    text = csv_text(["step", "fvu", "mark", "caption", *names], rows)
    state.download = Download(f"{state.family.key}-history.csv", CSV, text)


@action
def save_export(state: State, name: object) -> None:
    """One of the files that the shape on view offers."""
    _finished_run(state)
    chosen, seen = checks.choice(name, "The file", state.shape.exports), reading(state)
    if seen:
        seen = replace(seen, context=replace(seen.context, map=state.context().map))
        state.download = Download.of(chosen, state.shape.exports[chosen].text(seen))


@action
def save_script(state: State) -> None:
    text = script(state.scene, _finished_run(state), state.model.recipe)
    state.download = Download(f"{state.family.key}_run.py", "text/x-python", text)


@action
def save_scene(state: State, answers: object = True) -> None:
    text = links.to_text(scene_format.encode(state, answers=checks.flag(answers, "“answers”")))
    state.download = Download("scene.pcasom.json", "application/json", text)


@action
def save_study(state: State) -> None:
    if state.study is None or not state.study.trials:
        raise ValueError("Press Compare starts first.")
    rows = (
        [number, "random" if number else "pca", trial.fvu, trial.records]
        for number, trial in enumerate(state.study.trials)
    )
    state.download = Download("starts.csv", CSV, csv_text(["run", "start", "fvu", "records"], rows))
