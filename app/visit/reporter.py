"""Watches a state, and reports to the page what has changed since it last did."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import param
from numpy.typing import NDArray

from pcasom.datasets import MAX_FILE_BYTES

from ..display.marks import CLASS_PALETTE, INK, point_colours, point_radius
from ..families import FAMILIES
from ..lessons import LessonState
from ..state.actions.strokes import tool
from ..state.overlays import OVERLAYS
from ..views import VIEWS
from ..views.desk import names_rows
from ..views.film import film, posed_tracks
from ..views.overlay_marks import step_tracks, still_tracks
from .kept import KeptCopy
from .wire import SUBPIXELS, Mirror, quantised

CROWD = 20_000
#: These keep up with the brush, as the methods that follow do.
FOLLOWING = ("exact_axes", "regression", "covariance")
ON_VIEW = {"scene", "runs", "steps", "focus", "row", "line_in_hand", *OVERLAYS}


class Reporter:
    def __init__(self, state: LessonState) -> None:
        self._state = state
        self._changed = set(state.param)
        self._sent: dict[str, object] = {}
        self._drawn, self.kept = Mirror(), KeptCopy()
        self._watcher = state.param.watch(self._note, list(state.param))

    def close(self) -> None:
        self._state.param.unwatch(self._watcher)

    @property
    def has_news(self) -> bool:
        return bool(self._changed)

    def _note(self, *events: param.parameterized.Event) -> None:
        self._changed.update(event.name for event in events)

    def _is_new(self, what: str, signature: object) -> bool:
        """Signatures hold objects that compare by identity."""
        new = self._sent.get(what) != signature
        self._sent[what] = signature
        return new

    def report(self, regions: Iterable[str] = VIEWS) -> dict[str, Any]:
        """All that the page does not have yet, the HTML of those regions included."""
        state, changed = self._state, self._changed
        update: dict[str, Any] = {"mode": self._mode(), "films": dict(self._films())}
        if self._is_new("points", (state.scene.data, state.lens)):
            update["points"] = self._points()
        update |= self.kept.update(state, changed)
        if changed & {"scene", "turning", *OVERLAYS}:
            update["still"] = [
                *still_tracks(state),
                *(posed_tracks(state) if state.turning else ()),
            ]
        if changed & ON_VIEW:
            tracks = list(step_tracks(state)) if state.run.done else []
            step = state.step_on_view(state.family.key)
            update["overlay"] = {"step": step, "tracks": tracks}
        update["answers"] = state.keeper.writes(state.course)
        update |= {"cue": state.cue, "download": state.download}
        state.param.update(cue=None, download=None)
        html = {name: VIEWS[name].html(state) for name in regions}
        update["regions"] = {k: text for k, text in html.items() if self._is_new(f"#{k}", text)}
        self._changed = set()
        return update

    def _films(self) -> list[tuple[str, object]]:
        state = self._state
        return [
            (key, film(state, key))
            for key, run in state.runs.items()
            if not state.turning and self._is_new(key, (run, len(run.steps), run.done, state.lens))
        ]

    def _points(self) -> dict[str, Any]:
        colours, palette = point_colours(self._state.scene.data)
        rows = np.column_stack([quantised(self._state.spots), colours]).astype("<i2")
        return {
            "rows": self._drawn.splice(_one_a_pixel(rows) if len(rows) > CROWD else rows),
            "radius": point_radius(len(rows)),
            "palette": list(palette),
        }

    def _mode(self) -> dict[str, Any]:
        state, embedding = self._state, self._state.embedding
        on_method = state.tab in FAMILIES
        return {
            "tab": state.tab,
            "focus": state.focus,
            "tool": tool(state),
            "caliber": state.caliber,
            "ink": state.family.look.colour if on_method else CLASS_PALETTE[state.colour],
            "accent": state.family.look.colour if on_method else INK,
            "historyAccent": state.family.look.colour,
            "delay": state.delay,
            "paced": any(
                OVERLAYS[name].stepwise or state.shape.is_paced(name, state.context())
                for name in state.shown_overlays
            ),
            "pointing": state.shows("owners") or state.shows("map") or names_rows(state),
            "turning": state.turning,
            # Erasing there moves the other points, so it must not happen under the brush.
            "atRelease": not state.lens.planar,
            "following": any(map(state.shows, FOLLOWING)) or bool(state.followers),
            "learning": state.job is not None,
            "slideStep": state.slide.step if state.slide else None,
            "largestFile": MAX_FILE_BYTES,
            "flags": [
                *(f"no-{part}" for part in embedding.hide),
                *["compact"] * embedding.compact,
                *(f"needs-{part}" for part in state.needed_parts),
                *["bare"] * (state.working.cloud is None),
                *["projector"] * state.projector,
            ],
        }


def _one_a_pixel(rows: NDArray[np.int16]) -> NDArray[np.int16]:
    """The first point of each colour in each pixel. The rest would add only to the painting."""
    x, y, colour = rows.T.astype(np.int64)
    cells = ((x // SUBPIXELS) * 2**12 + y // SUBPIXELS) * 2**15 + colour
    return rows[np.sort(np.unique(cells, return_index=True)[1])]
