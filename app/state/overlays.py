"""The toggles of "See why". Each is also a setting of its name."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Overlay:
    label: str
    tip: str
    default: bool = False
    #: Otherwise it is offered only for the shapes that name it.
    any_method: bool = False
    #: True if it needs data of two variables, and False if it needs more.
    planar: bool | None = None
    #: It shows nothing but a card, so a page with no side panel has no use for it.
    card_only: bool = False
    #: It changes with the step, so playback has to wait for it.
    stepwise: bool = False
    #: A few plain words beside a label that does not explain itself.
    gloss: str = ""


OVERLAYS = {
    "map": Overlay("Map", "The lattice laid flat: its U-matrix, hits and variables", default=True),
    "curves": Overlay("Curves", "More of the method's figures, step by step", card_only=True),
    "classes": Overlay(
        "Classes",
        "Where each class falls along this line, and along PCA's",
        default=True,
        stepwise=True,
    ),
    "unmixing": Overlay(
        "Unmixing",
        "The data, then whitened, then turned into its sources",
        default=True,
        stepwise=True,
    ),
    "groups": Overlay(
        "Groups",
        "Each point in its group's colour, and the tree of splits",
        default=True,
        stepwise=True,
    ),
    "forces": Overlay(
        "Pull and brake", "Hebb's pull on the weights, and the rule's brake", stepwise=True
    ),
    "deflated": Overlay(
        "Deflated cloud", "What the earlier units leave of each point for the next", stepwise=True
    ),
    "theory": Overlay(
        "Theory",
        "The decay of each component, and the error of k units, beside their theory",
        card_only=True,
        stepwise=True,
    ),
    "scree": Overlay(
        "Scree plot",
        "Each component's share of the variance. Drag the cut-off to keep more or fewer",
        default=True,
        planar=False,
        card_only=True,
    ),
    "loadings": Overlay(
        "Loadings",
        "How much of each variable goes into each component",
        planar=False,
        stepwise=True,
    ),
    "reconstruction": Overlay(
        "Reconstruction",
        "A row beside what its scores bring back. Click a point to choose it",
        planar=False,
        stepwise=True,
    ),
    "residuals": Overlay(
        "Residuals", "A line from each point to its nearest place on the model", stepwise=True
    ),
    "owners": Overlay(
        "Owners",
        "Which node owns each point, and where each node moves next",
        stepwise=True,
        gloss="nearest node",
    ),
    "exact_axes": Overlay(
        "Exact axes", "The principal axes by SVD, and the covariance ellipse", any_method=True
    ),
    "regression": Overlay(
        "Regression lines", "The regressions of y on x and of x on y", any_method=True, planar=True
    ),
    "projections": Overlay(
        "Projections", "The points' positions along the first axis", any_method=True, stepwise=True
    ),
    "covariance": Overlay(
        "Covariance",
        "The covariance matrix, with its eigenvalues and eigenvectors",
        planar=True,
        card_only=True,
    ),
    "moves": Overlay(
        "Three moves",
        "Centre the cloud, turn it onto its axes, and drop the second",
        planar=True,
        card_only=True,
    ),
    "formula": Overlay(
        "Formula", "The rule, with this step's numbers", card_only=True, stepwise=True
    ),
    "own_line": Overlay(
        "Your own line",
        "Drag a line, and compare its error with PCA's",
        any_method=True,
        planar=True,
    ),
}
