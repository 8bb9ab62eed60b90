"""A Kohonen map: a net on the desk, and a picture of its own beside it."""

from collections.abc import Iterator, Sequence
from types import MappingProxyType

import htpy as h
import numpy as np

from pcasom.datasets import nearest_within
from pcasom.engine import Cloud, KohonenMap, LatticeStep, Method, Points

from ...display.marks import REACH, Style, Track
from ..context import Context, Look
from ..nodes import NodeShape
from ..reading import Reading
from ..shape import Export, Figure, Note
from . import curves, files, net, pictures, view
from .start import NetStart, check_size, kohonen

MOST_WEIGHTS = 25
TWISTED = (
    "The net is twisted: part of it lies face down, and small steps cannot turn that over. "
    "A wider first radius, or PCA init, avoids it."
)


def _last_move(steps: Sequence[LatticeStep], _: Cloud) -> float:
    return float(np.linalg.norm(steps[-1].nodes - steps[-2:][0].nodes, axis=1).mean())


FIGURES: dict[str, Figure[LatticeStep]] = {
    "quantisation_error": Figure(
        "Quantisation error",
        lambda steps, cloud: steps[-1].errors(cloud).quantisation,
        tip="The mean distance from a point to its node",
    ),
    "topographic_error": Figure(
        "Topographic error",
        lambda steps, cloud: steps[-1].errors(cloud).topographic,
        "%",
        "The share of points whose two nearest nodes do not touch on the lattice",
    ),
    "last_move": Figure("Last move", _last_move),
    "twisted": Figure("Twisted", lambda steps, _: int(steps[-1].is_twisted), "count"),
    "empty_nodes": Figure(
        "Nodes with no point", lambda steps, cloud: int((steps[-1].hits(cloud) == 0).sum()), "count"
    ),
}
EXPORTS: dict[str, Export[LatticeStep]] = {
    "map.png": Export("Map (PNG)", "The map's own picture, at this step.", files.picture_file),
    "map.svg": Export("Map (SVG)", "The same, sharp at any size.", files.picture_file),
    "nodes.csv": Export("Nodes (CSV)", "Each node's values, hits and U-matrix.", files.node_table),
    "row-nodes.csv": Export(
        "Rows' nodes (CSV)", "Where each row lies on the map.", files.row_nodes
    ),
}


class Net(NodeShape[LatticeStep]):
    record = LatticeStep
    starts = NetStart()
    overlays = ("map", "curves", *NodeShape.overlays)
    figures = MappingProxyType(FIGURES)
    facts = ("quantisation_error", "topographic_error")
    exports = MappingProxyType(EXPORTS)
    knobs = MappingProxyType(
        {"rows": "Rows", "columns": "Columns", "last_radius": "Last radius", "online": "Online"}
    )
    sizing_options = ("rows", "columns", "hexagonal", "ring")
    options_restart = True
    owners_hint = "Points that share a node share a tint. Point at a node for its weights h."

    def sample(self, look: Look) -> Style:
        return net.knots(look, 100, width=1.4)

    def idle_options(self, method: Method) -> list[str]:
        lattice = kohonen(method).lattice
        online = ["samples", "first_rate", "last_rate"]
        return [
            *(["shrinking_steps"] if kohonen(method).online else online),
            *["hexagonal"] * lattice.is_chain,
            *["ring"] * (lattice.rows > 1),
        ]

    def check(self, method: Method, cloud: Cloud) -> None:
        check_size(kohonen(method), cloud.dimension)

    def tracks(self, steps: Sequence[LatticeStep], context: Context) -> list[Track]:
        frames = np.array([context.lens.to_desk(step.nodes) for step in steps])
        nets = net.tracks(steps[-1].lattice, frames, context.look)
        return [*nets, *net.sample_tracks(steps, context)]

    def start_tracks(
        self, start: Points, steps: Sequence[LatticeStep], context: Context
    ) -> list[Track]:
        return self.tracks(steps, context) if steps else self.starts.tracks(start, context)

    def texts(self, steps: Sequence[LatticeStep]) -> dict[str, list[str]]:
        sizes = [f"{step.lattice.rows} × {step.lattice.columns}" for step in steps]
        return {"size": sizes, **pictures.u_matrix_film(steps)}

    def next_nodes(self, seen: Reading[LatticeStep]) -> Points | None:
        """Online, the arrows of the latest sample are on the desk already."""
        return super().next_nodes(seen) if seen.step.rate is None else None

    def pinned(self, places: Points, method: Method) -> LatticeStep:
        chosen: KohonenMap = kohonen(method)
        if len(places) != len(chosen.lattice):
            raise ValueError("A pinned map needs a node for each place on its lattice.")
        return LatticeStep(places, chosen.lattice, chosen.schedule)

    def outline(self, step: LatticeStep, context: Context) -> Points:
        return net.threads(step.lattice, context.lens.to_desk(step.nodes))

    def overlay_notes(
        self, overlay: str, context: Context, seen: Reading[LatticeStep] | None
    ) -> Iterator[Note]:
        """The strongest neighbourhood weights round the node under the pointer."""
        if overlay != "owners" or seen is None or context.pointer is None:
            return
        step, nodes = seen.step, context.lens.to_desk(seen.step.nodes)
        if (pointed := nearest_within(nodes, context.pointer, REACH)) is not None:
            weights = step.lattice.neighbourhood(pointed, step.radius)
            strongest = np.argsort(-weights, kind="stable")[:MOST_WEIGHTS]
            yield from ((nodes[i], f"{weights[i]:.2f}") for i in strongest if weights[i] >= 0.01)

    def overlay_card(
        self, overlay: str, context: Context, seen: Reading[LatticeStep] | None
    ) -> h.Node:
        if seen and overlay == "map":
            return view.map_card(seen, context)
        if seen and overlay == "curves" and seen.run.has_result:
            return curves.curves_card(seen.run, seen.cloud, context.look.colour)
        return None

    def overlay_layer(self, overlay: str, context: Context, seen: Reading[LatticeStep]) -> h.Node:
        return view.on_the_desk(seen, context) if overlay == "map" else None

    def is_paced(self, overlay: str, context: Context) -> bool:
        return overlay == "map" and pictures.chosen(context) != "u_matrix"

    def remark(self, seen: Reading[LatticeStep]) -> str:
        return TWISTED if seen.steps[-1].is_twisted else ""
