"""Help."""

import htpy as h

from ...state import State
from .registry import dialog_page

SECTIONS = {
    "Start here": (
        "Draw points on the Data set tab, or pick a set on Std. data. Open a method's tab and "
        "press Learn. The buttons under the desk replay every step."
    ),
    "The desk": (
        "A click on a method's tab places its start, and a node can be dragged. The init buttons "
        "choose a start for you. A slider beside the desk learns again while it moves. With Follow "
        "on, a method that has learned keeps up as you draw. Pin keeps a result to compare with "
        "the next, and the toggles of See why show what each step is doing."
    ),
    "PCA": (
        "Principal component analysis finds the straight line nearest to the points, which is "
        "also the direction in which they spread most. Each step projects the points on the "
        "current line, and turns the line towards those that project furthest."
    ),
    "Many variables": (
        "The desk then shows a flat view: choose any variables or components on its axes, or three "
        "to turn the cloud. Every method still learns on all of them. Drag the scree plot's "
        "cut-off to keep more components. Standardise first if the variables have unlike units."
    ),
    "SOM": (
        "A self-organizing map is a lattice of nodes that spreads over the points and keeps its "
        "neighbours together. At each step every point goes to its nearest node, and every node "
        "moves to a weighted mean of its own and its neighbours' points. The radius says how far "
        "that sharing reaches. The tab opens on the simplest lattice, a chain with a fixed radius."
    ),
    "Kohonen map, k-means and neural gas": (
        "These are in the SOM tab's menu. A Kohonen map has rows and columns and a radius that "
        "shrinks, and can learn online, from one sample at a time. Its Map card lays the lattice "
        "flat: point at a cell to light its points. In k-means nodes share nothing. In neural gas "
        "they share by how near they are to a point, so it needs no lattice."
    ),
    "GSOM": (
        "A growing SOM learns for a while, adds a node at the end that has more error, and "
        "learns again. So it can follow a winding shape that a SOM cuts across."
    ),
    "Neural PCA": (
        "A linear neuron whose weights follow Hebb's rule turns to the first principal axis, and "
        "Oja's rule keeps their length at 1. With two units, the subspace rule finds only the "
        "plane of the axes. Deflation, Sanger's rule and APEX find the axes themselves, in order."
    ),
    "DCA, ICA and PAPEX": (
        "Each mends a failure of PCA, whose line stays beside it in blue. DCA takes the colours "
        "for classes, and finds the line that parts them best. ICA finds the lines along which "
        "independent sources were mixed, at right angles or not. PAPEX splits the points into "
        "groups, each with its own axis. All three are in the menu of the Neural PCA tab."
    ),
    "The error": (
        "FVU, the fraction of variance unexplained, is the sum of squared distances from the "
        "points to the model, divided by the same sum to their mean. A tangled chain can have a "
        "low FVU, so look at its length and its topographic error too."
    ),
    "Your own data, and your work": (
        "Drop or paste a table anywhere on the page. This browser keeps your desk and your answers "
        "to the lessons. Export saves them as files, and can forget them on a shared computer. "
        "Share gives a link to the scene, and the code for a course page."
    ),
    "Teaching": (
        "Lessons is a course in which you predict, try, and then read why. It also marks hand-ins. "
        "Projector fills the screen, and Slides lines up scenes for a clicker. Class lets a hall "
        "draw one data set and vote from their phones."
    ),
}
KEYS = {
    "← →, Page Up, Page Down": "Step through the history",
    "Home, End, Space": "First step, last step, play or pause",
    "Ctrl+Z, Ctrl+Shift+Z": "Undo, redo",
    "Tab to the desk, then arrows": "Move the brush (with Shift, by one pixel)",
    "Enter on the desk": "Click there; with Move, pick up or put down",
    "Shift+Enter on the desk": "Begin or end a drag",
}


@dialog_page("help", "Help")
def help_page(state: State) -> h.Node:
    return h.div(".prose", tabindex=0, role="group", aria_label="Help text")[
        ([h.h3[title], h.p[text]] for title, text in SECTIONS.items()),
        h.h3["Keys"],
        h.dl[([h.dt[keys], h.dd[effect]] for keys, effect in KEYS.items())],
        h.h3["Credit"],
        h.p[
            "This applet re-creates E. M. Mirkes, ",
            h.cite["Principal Component Analysis and Self-Organizing Maps: applet"],
            ", University of Leicester, 2011, which was published under the Creative Commons "
            "Attribution 3.0 licence. Its code is new, and has the MIT licence.",
        ],
    ]
