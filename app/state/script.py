"""A Python script that repeats a run with the engine alone."""

import textwrap

from pcasom import engine
from pcasom.engine import Points

from ..shapes import shape_of
from ..shapes.starts import Recipe
from .run import Run
from .scene import Scene

NUMBERS_A_LINE = 6


def _array(places: Points) -> str:
    rows, each = places.tolist(), max(NUMBERS_A_LINE // places.shape[1], 1)
    lines = (f"    {str(rows[at : at + each])[1:-1]}," for at in range(0, len(rows), each))
    return "\n".join(["np.array([", *lines, "])"])


def script(scene: Scene, run: Run, recipe: Recipe | None) -> str:
    """The user's column names appear only as string literals."""
    classes = {type(leg.method).__name__ for leg in run.legs}
    imports, own = classes & set(engine.__all__), sorted(classes - set(engine.__all__))
    body = [f"columns = {scene.data.names!a}"]
    body.append(
        f"points = {f'standard({scene.source!r})' if scene.source else _array(scene.data.points)}"
    )
    if scene.standardised:
        imports.add("standardise")
        body += ["centre, scale = standardise(points)", "points = (points - centre) / scale"]
    if any(leg.method.needs_labels for leg in run.legs):
        imports.add("Cloud")
        labels = textwrap.fill(
            f"labels = {scene.data.colours.tolist()}", 88, subsequent_indent="    "
        )
        body += [labels, "points = Cloud(points).labelled(labels)"]
    start = _array(run.start)
    if recipe and shape_of(run.legs[0].method).starts.has_recipes:
        start = f"{run.legs[0].method!r}.default_start(points)"
        if recipe.placing == "random":
            imports.add("scattered_start")
            start = f"scattered_start(points, {len(run.start)}, seed={recipe.seed})"
    body += [f"start = {start}", ""]

    cut = False
    for number, leg in enumerate(run.legs):
        begin, skip = ("steps[-1]", 1) if number else ("start", 0)
        made = run.leg_ends[number] - (run.leg_ends[number - 1] if number else 1)
        records = f"{leg.method!r}.steps(points, {begin}, seed={leg.seed})"
        if leg.stopped_after is not None or run.is_cut:
            records, cut = f"islice({records}, {made + 1})", True
        body.append(f"steps += list({records})[{skip}:]" if number else f"steps = list({records})")

    return "\n".join(
        [
            '"""Repeats a run of the pcasom applet."""',
            "",
            *(["from itertools import islice", ""] if cut else []),
            "import numpy as np",
            "",
            *(["from pcasom.datasets import standard"] if scene.source else []),
            *([f"from pcasom.engine import {', '.join(sorted(imports))}"] if imports else []),
            *(f"\n# Define or import your {name} here." for name in own),
            "",
            *body,
            "",
            "for number, step in enumerate(steps):",
            '    print(number, step.fvu(points), step.caption, sep="\\t")',
            "",
        ]
    )
