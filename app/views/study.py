"""The card of Compare starts."""

import htpy as h
import numpy as np

from pcasom.engine import Comparison
from pcasom.engine.wording import counted

from ..display.caching import rendered_once
from ..display.charts import WIDTH, histogram
from ..display.controls import button, card, does, icon_button, number, setting
from ..display.figures import percent
from ..display.svg import label
from ..state import State
from ..state.study import Study
from .region import view

BINS = 24
BASELINE = 76.0


@view
def study(state: State) -> h.Node:
    found = state.study
    if found is None or (found.done and state.tab != found.key):
        return None
    finished = max(len(found.trials) - 1, 0)
    controls: h.Node = [
        h.progress(value=finished, max=found.plan.tries, aria_label="Random starts done"),
        h.span(".muted")[f"{finished:,} of {found.plan.tries:,}"],
        button("Stop", does("stop_study"), "small", aria_label="Stop comparing"),
    ]
    if found.done:
        controls = [
            setting(state, "tries"),
            button("Run again", does("compare_starts"), "small"),
        ]
    return card(
        f"{found.method.title} starts, {counted(found.plan.nodes, 'node')}",
        _results(found, finished),
        h.div(".buttons")[controls],
        corner=h.div(".group")[
            button("CSV", does("save_study"), "small", aria_label="Save the table as CSV"),
            icon_button("close", "Close the comparison", does("close_study")),
        ],
    )


@rendered_once
def _results(found: Study, count: int) -> h.Node:
    ranking, comparison = found.ranking, found.comparison
    if comparison is None:
        return None
    won = round(comparison.share_won * count)
    twisted = sum(trial.twisted for trial in comparison.random)
    replays = {"Best": ranking[0], "Worst": ranking[-1], "PCA start": 0}
    return [
        h.p("#verdict")[
            h.b[f"{won:,} of {counted(count, 'random start')} ({won / count:.0%})"],
            f" beat the PCA start, whose FVU is {percent(comparison.pca_fvu)}.",
            f" {found.draws:,} ended level with it." if found.draws else None,
            f" {twisted:,} ended twisted." if twisted else None,
        ],
        _chart(found, comparison),
        h.p("#spread.muted")[
            "Random starts: best {}, median {}, worst {}.".format(
                *map(percent, np.quantile(comparison.random_fvu, [0, 0.5, 1]))
            )
        ],
        h.div(".buttons")[
            (button(name, does("replay_trial", value=n), "small") for name, n in replays.items()),
            number("Run", None, does("replay_trial"), min=0, max=count, placeholder="no."),
        ],
    ]


def _chart(found: Study, comparison: Comparison) -> h.Node:
    errors = np.array([trial.fvu for trial in found.trials])
    low, high = float(errors.min()), float(errors.max())
    if high - low <= 1e-6 * high:  # all alike but for round-off
        low, high = 0.0, 2 * high or 0.01
    shares = (errors - low) / (high - low)
    bins = np.minimum((shares * BINS).astype(int), BINS - 1)
    best_in = {int(bins[run]): run for run in reversed(found.ranking)}
    bindings = [does("replay_trial", value=best_in.get(n, 0)) for n in range(BINS)]
    x = 6 + (WIDTH - 12) * float(shares[0])
    title = "Histogram of the final FVU. Click a bar to replay its best run."
    return h.svg(".chart", viewBox=f"0 0 {WIDTH} 90", role="img", aria_label=title)[
        h.title[title],
        histogram(np.bincount(bins[1:], minlength=BINS).tolist(), BASELINE, bindings),
        h.path(".pca-start", d=f"M{x:.1f} 13V{BASELINE}"),
        label("PCA start", float(np.clip(x, 30, WIDTH - 30)), 10, "middle", class_="name"),
        label(percent(low), 6, 88),
        label("final FVU", WIDTH / 2, 88, "middle"),
        label(percent(high), WIDTH - 6, 88, "end"),
    ]
