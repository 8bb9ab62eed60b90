"""A table that the visitor has brought, and the choices made in its preview."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import isqrt

from pcasom.datasets import AmbiguousDecimal, Picked, Table
from pcasom.datasets.files.cells import Row
from pcasom.datasets.files.grid import Choices
from pcasom.datasets.files.reading import Reader
from pcasom.datasets.limits import MAX_VARIABLES

SMALLEST_IMAGE = 5


@dataclass(frozen=True)
class Uses:
    """What the columns are used for, by their places among the `titles`."""

    titles: tuple[str, ...] = ()
    variables: tuple[int, ...] = ()
    colour: int | None = None
    name: int | None = None

    @classmethod
    def suggested(cls, table: Table) -> "Uses":
        roles = table.roles
        return cls(tuple(table.titles), tuple(roles.variables), roles.colour, roles.name)

    def carried_to(self, table: Table) -> "Uses":
        """The columns of the same names, or in the same places if only the names have changed."""
        places = {title: place for place, title in enumerate(table.titles)}
        moved = {old: places[title] for old, title in enumerate(self.titles) if title in places}
        if len(moved) < len(self.titles) == len(table.titles):
            free = set(range(len(self.titles))) - set(moved.values())
            moved |= {place: place for place in free if place not in moved}
        numeric = set(table.numeric)
        variables = tuple(moved[old] for old in self.variables if moved.get(old) in numeric)
        if len(variables) < min(2, len(self.variables)):
            return Uses.suggested(table)
        colour, name = (None if old is None else moved.get(old) for old in (self.colour, self.name))
        return Uses(tuple(table.titles), variables, colour, name)


@dataclass(frozen=True, eq=False)
class Draft:
    name: str
    content: bytes | str
    decimal: str | None = None
    choices: Choices = field(default_factory=lambda: Choices())
    #: The visitor's own, once they have changed any. They outlive a try that finds no table.
    own_uses: Uses | None = None
    #: Whether the rows are images, once the visitor has said so.
    is_image: bool | None = None
    #: The preview shows a wide table a few columns at a time, from this one.
    first_column: int = 0

    #: What the last try found. With no `table`, `refusal` says why.
    table: Table | None = None
    refusal: str = ""
    asks_decimal: bool = False
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    first_rows: tuple[Row, ...] = ()

    def read(self) -> "Draft":
        reader = Reader(self.decimal, self.choices)
        try:
            table = reader.read(self.content)
        except ValueError as error:
            asks_decimal = isinstance(error, AmbiguousDecimal)
            found = replace(self, table=None, refusal=str(error), asks_decimal=asks_decimal)
        else:
            uses = self.own_uses and self.own_uses.carried_to(table)
            found = replace(self, table=table, refusal="", asks_decimal=False, own_uses=uses)
        if reader.sheet and (found.table or found.asks_decimal):
            # Or a later correction that spoils this sheet's table would open another sheet.
            found = replace(found, choices=self.choices | {"sheet": reader.sheet})
        sheets, rows = tuple(reader.sheets), tuple(reader.first_rows)
        return replace(found, sheets=sheets, sheet=reader.sheet or "", first_rows=rows)

    @cached_property
    def uses(self) -> Uses:
        return self.own_uses or (Uses.suggested(self.table) if self.table else Uses())

    @cached_property
    def may_be_garbled(self) -> bool:
        """Whether it is a text file with letters whose meaning depends on the encoding."""
        return not self.sheets and isinstance(self.content, bytes) and not self.content.isascii()

    @property
    def has_hope(self) -> bool:
        """Whether there is a table, or a correction in the preview could yet find one."""
        text = "".join(cell for _, cells in self.first_rows for cell in cells)
        could_be_mended = bool(text) and (self.may_be_garbled or re.search(r"\d", text) is not None)
        return self.table is not None or len(self.sheets) > 1 or could_be_mended

    @property
    def image_side(self) -> int:
        """The side of the square image that the variables could make, or 0."""
        pixels = len(self.uses.variables)
        side = isqrt(pixels)
        return side if SMALLEST_IMAGE**2 <= side**2 == pixels <= MAX_VARIABLES else 0

    @cached_property
    def picked(self) -> Picked | str:
        """The points that these choices give, sampled if too many, or why there are none."""
        if self.table is None:
            return self.refusal
        uses, side = self.uses, self.image_side
        try:
            picked = self.table.take(uses.variables, uses.colour, uses.name, sample=True)
        except ValueError as refusal:
            return str(refusal)
        if self.is_image is None or not side:
            return picked
        image = (side, side) if self.is_image else None
        return replace(picked, point_set=replace(picked.point_set, image=image))
