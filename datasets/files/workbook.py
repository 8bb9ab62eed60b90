"""The rows of an xlsx workbook, as text.

openpyxl reads the list of sheets, the styles and the dates. Cells and shared strings are read
here, since its objects for them take several times as long.
"""

import re
from collections.abc import Iterator
from io import BytesIO
from string import digits
from xml.etree.ElementTree import Element, fromstring

from ..limits import MAX_CELLS, MAX_TEXT_LENGTH, MAX_UNPACKED_BYTES
from .archive import NAMESPACE, TOO_LARGE, Archive, WorkbookError, explained
from .cells import Row, clipped

_ROW, _VALUE, _FORMULA, _INLINE, _SHARED, _RUN, _TEXT = (
    f"{{{NAMESPACE}}}{name}" for name in ("row", "v", "f", "is", "si", "r", "t")
)
_STYLES = "xl/styles.xml"
_MAX_ROWS = 2**20
# Excel writes a carriage return, and the underscore of text that looks like this, as codes.
_ESCAPE = re.compile("_x00(0D|5F)_")
_ASKS_FOR_CALCULATION = re.compile(rb"""fullCalcOnLoad=["'](1|true)""")


class Workbook:
    """`sheets` names the visible worksheets. Numbers come out with `mark` as the decimal mark.

    `notes` is about the sheet that was read last.
    """

    def __init__(self, data: bytes, mark: str) -> None:
        # openpyxl is slow to import, and under Pyodide is a download of its own.
        from openpyxl.reader.excel import ExcelReader  # type: ignore[import-untyped]
        from openpyxl.styles.stylesheet import Stylesheet  # type: ignore[import-untyped]
        from openpyxl.utils import cell, datetime  # type: ignore[import-untyped]
        from openpyxl.xml.constants import SHARED_STRINGS  # type: ignore[import-untyped]

        self._column_number, self._dates = cell.column_index_from_string, datetime
        with explained():
            reader = ExcelReader(BytesIO(data), keep_links=False)
            reader.archive = self._archive = Archive(data)
            if "xl/workbook.bin" in reader.valid_files:
                raise WorkbookError("This is a binary workbook (xlsb). Save it as xlsx or CSV.")
            reader.read_manifest()
            reader.read_workbook()
            self._parts = {
                sheet.name: relation.target
                for sheet, relation in reader.parser.find_sheets()
                if sheet.state == "visible" and relation.Type.endswith("/worksheet")
            }
            if len(set(self._parts.values())) < len(self._parts):
                raise ValueError("a part named by many sheets would be parsed for each")
            self._epoch = reader.wb.epoch
            structure = self._archive.read(reader.parser.workbook_part_name)
            self._uncalculated = bool(_ASKS_FOR_CALCULATION.search(structure))
            self._date_styles: dict[str, bool] = {}  # true for a duration
            if _STYLES in reader.valid_files:
                styles = Stylesheet.from_tree(fromstring(self._archive.read(_STYLES)))
                for style in styles.date_formats:
                    self._date_styles[str(style)] = style in styles.timedelta_formats
            part = reader.package.find(SHARED_STRINGS)
            strings = self._archive.elements(part.PartName[1:], _SHARED, 1) if part else ()
            self._strings = [clipped(_string(string)) for string in strings]
        self.sheets: list[str] = list(self._parts)
        self.notes: list[str] = []
        self._mark = mark
        self._cells = self._characters = 0

    def rows(self, sheet: str) -> Iterator[Row]:
        self.notes, line = [], 0
        with explained():
            for row in self._archive.elements(self._parts[sheet], _ROW, 2):
                above, line = line, int(float(row.get("r") or line + 1))
                if line <= above:
                    raise ValueError("rows out of order could hide one another")
                cells = self._texts(row, line)
                characters = len("".join(cells))
                # Gaps and shared strings cost nothing in the file, so they are counted here.
                self._cells += len(cells) + 1
                self._characters += characters
                if (
                    line > _MAX_ROWS
                    or self._cells > MAX_CELLS
                    or self._characters > MAX_UNPACKED_BYTES
                ):
                    raise WorkbookError(TOO_LARGE)
                yield line, cells if characters <= MAX_TEXT_LENGTH else list(map(clipped, cells))

    def _texts(self, row: Element, line: int) -> list[str]:
        cells: list[str] = []
        column, column_number = 0, self._column_number
        for cell in row:
            address = cell.get("r")
            column = column_number(address.rstrip(digits)) if address else column + 1
            text = self._text(cell, line)
            if column == len(cells) + 1:
                cells.append(text)
            else:
                cells += [""] * (column - len(cells))
                cells[column - 1] = text
        return cells

    def _text(self, cell: Element, line: int) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr":
            string = cell.find(_INLINE)
            return "" if string is None else _string(string)
        text = cell.findtext(_VALUE, "")
        if kind == "n":
            # Libraries that cannot calculate give a formula no value, or 0 and a request to do so.
            unsaved = not text or (text == "0" and self._uncalculated)
            if unsaved and cell.find(_FORMULA) is not None:
                self.notes = self.notes or [
                    f"Formulas with no saved value, as on line {line}, count as missing. "
                    "Recalculate the workbook in a spreadsheet program, and save it again."
                ]
                return ""
            if self._date_styles and text and (style := cell.get("s", "0")) in self._date_styles:
                return self._date(float(text), self._date_styles[style])
            # Excel spells 1.1 as 1.1000000000000001 and 0.012 as 1.2E-2. Respelling is slow.
            if "0000" in text or "9999" in text or "E" in text:
                text = repr(float(text)).removesuffix(".0")
            return text.replace(".", self._mark)
        if not text:
            return ""
        if kind == "s":
            return self._strings[int(text)]
        if kind == "b":
            return str(text.strip() in ("1", "true"))
        return _moment(self._dates.from_ISO8601(text)) if kind == "d" else _unescaped(text)

    def _date(self, serial: float, is_duration: bool) -> str:
        try:
            return _moment(self._dates.from_excel(serial, self._epoch, is_duration))
        except (OverflowError, ValueError):
            return "#VALUE!"


def _moment(moment: object) -> str:
    return str(moment).removesuffix(" 00:00:00")


def _string(string: Element) -> str:
    """Plain text and formatted runs, without the phonetic guides that Japanese cells carry."""
    text = string.findtext(_TEXT, "")
    for run in string.findall(_RUN):
        text += run.findtext(_TEXT, "")
    return _unescaped(text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "_x" in text else text
