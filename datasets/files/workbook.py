"""The rows of an xlsx workbook as text, read by python-calamine."""

from collections.abc import Iterator
from contextlib import contextmanager

from .archive import WorkbookError, repacked
from .cells import Row, clipped


class Workbook:
    """`sheets` names the visible worksheets."""

    def __init__(self, data: bytes) -> None:
        import python_calamine as calamine  # here, so that only a workbook waits for it

        self._refusals: list[str] = []
        with self._explained():
            safe, self._refusals = repacked(data)
            self._book = calamine.load_workbook(safe)
        shown = calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible
        self.sheets = [s.name for s in self._book.sheets_metadata if (s.typ, s.visible) == shown]

    def rows(self, name: str, mark: str) -> Iterator[Row]:
        """Real numbers come out with `mark` as their decimal mark."""
        with self._explained():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            for line, row in enumerate(sheet.iter_rows() if sheet.end else (), start=1):
                yield line, [_text(cell, mark) for cell in row]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (WorkbookError, GeneratorExit, KeyboardInterrupt, SystemExit):
            raise
        except BaseException as error:  # a panic in Rust is no Exception
            damaged = "This file is damaged, or is no xlsx workbook. Save it again as xlsx or CSV."
            raise WorkbookError(next(iter(self._refusals), damaged)) from error


def _text(cell: object, mark: str) -> str:
    if type(cell) is float:
        return repr(cell).removesuffix(".0").replace(".", mark)
    return clipped(str(cell).replace("\0", "").removesuffix(" 00:00:00"))
