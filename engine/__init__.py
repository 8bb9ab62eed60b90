"""The mathematics of the applet: arrays in, arrays out, with numpy alone."""

from .arrays import MAX_MAP_NODES, MAX_NODES, MAX_SEED, Points, seeded
from .axes import Axes, angle_between
from .cloud import Cloud, principal_axes, standardise
from .compare import MAX_TRIES, Comparison, Trial, compare_starts, trials
from .explain.figures import covariance_ellipse, regression_directions
from .history import History, Learning
from .lattice import Lattice
from .method import Method
from .methods.apex import APEX
from .methods.curves import Curves, neural_curves
from .methods.dca import DCA
from .methods.deflation import Deflation
from .methods.gas import NeuralGas
from .methods.gsom import GSOM
from .methods.hebb import Hebb
from .methods.ica import ICA
from .methods.kmeans import KMeans
from .methods.kohonen import KohonenMap
from .methods.neural import NeuralMethod
from .methods.oja import Oja
from .methods.papex import PAPEX
from .methods.pca import PCA
from .methods.sanger import Sanger
from .methods.som import SOM, ChainMethod
from .methods.subspace import Subspace
from .network.layer import Network
from .options import Option, option
from .shapes.axes import STOP_2011_MARK, AxesStep, line_fvu
from .shapes.centres import CentresStep
from .shapes.chain import GROWTH_MARK, ChainStep, Growth, chain_fvu, chain_length, topographic_error
from .shapes.gas import GasStep
from .shapes.lattice import LatticeStep
from .shapes.local_axes import SPLIT_MARK, Group, LocalAxesStep
from .shapes.network import NeuralStep
from .shapes.nodes import NodesStep, owners
from .shapes.slanted import DiscriminantStep, SourcesStep
from .starts import pca_start, plane_start, random_start, scattered_start
from .step import Step
from .stop import Reason, Stop

__all__ = [
    "APEX",
    "DCA",
    "GROWTH_MARK",
    "GSOM",
    "ICA",
    "MAX_MAP_NODES",
    "MAX_NODES",
    "MAX_SEED",
    "MAX_TRIES",
    "PAPEX",
    "PCA",
    "SOM",
    "SPLIT_MARK",
    "STOP_2011_MARK",
    "Axes",
    "AxesStep",
    "CentresStep",
    "ChainMethod",
    "ChainStep",
    "Cloud",
    "Comparison",
    "Curves",
    "Deflation",
    "DiscriminantStep",
    "GasStep",
    "Group",
    "Growth",
    "Hebb",
    "History",
    "KMeans",
    "KohonenMap",
    "Lattice",
    "LatticeStep",
    "Learning",
    "LocalAxesStep",
    "Method",
    "Network",
    "NeuralGas",
    "NeuralMethod",
    "NeuralStep",
    "NodesStep",
    "Oja",
    "Option",
    "Points",
    "Reason",
    "Sanger",
    "SourcesStep",
    "Step",
    "Stop",
    "Subspace",
    "Trial",
    "angle_between",
    "chain_fvu",
    "chain_length",
    "compare_starts",
    "covariance_ellipse",
    "line_fvu",
    "neural_curves",
    "option",
    "owners",
    "pca_start",
    "plane_start",
    "principal_axes",
    "random_start",
    "regression_directions",
    "scattered_start",
    "seeded",
    "standardise",
    "topographic_error",
    "trials",
]
