"""Standard sets, brushes, and reading and writing point files."""

from .brushes import covered, nearest_within, random_points, spray
from .files.numerals import AmbiguousDecimal
from .files.reading import CODE_PAGES, read_points, read_table
from .files.table import Picked, Table, TooManyRows
from .files.writing import csv_text, write_points
from .limits import (
    CLASS_COLOURS,
    COLOURS,
    DESK_HEIGHT,
    DESK_WIDTH,
    MAX_FILE_BYTES,
    MAX_POINTS,
    MAX_VALUES,
    MAX_VARIABLES,
)
from .point_set import PointSet, default_names
from .standard import SHAPES, STANDARD, StandardSet, standard

__all__ = [
    "CLASS_COLOURS",
    "CODE_PAGES",
    "COLOURS",
    "DESK_HEIGHT",
    "DESK_WIDTH",
    "MAX_FILE_BYTES",
    "MAX_POINTS",
    "MAX_VALUES",
    "MAX_VARIABLES",
    "SHAPES",
    "STANDARD",
    "AmbiguousDecimal",
    "Picked",
    "PointSet",
    "StandardSet",
    "Table",
    "TooManyRows",
    "covered",
    "csv_text",
    "default_names",
    "nearest_within",
    "random_points",
    "read_points",
    "read_table",
    "spray",
    "standard",
    "write_points",
]
