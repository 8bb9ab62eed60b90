"""An xlsx file repacked with only those parts that are safe to load.

calamine holds a sheet as a full block of cells, each with its own copy of its text, and ends the
process if memory runs out. So it is given nothing but XML that has been measured here.
"""

import io
import re
import zipfile
from functools import reduce
from itertools import product
from string import ascii_uppercase

from ..limits import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES
from .cells import UNCALCULATED

_TOO_LARGE = "The workbook is too large once unpacked. Save the sheet that you need as CSV."
_ESSENTIAL = re.compile(r"(?i)(rels|(workbook|styles|sharedstrings)\.xml)$")
# The address of a row or cell, unless its tag is plainly empty, as when it only has a format.
_ADDRESS = rb"""r(?<!\wr)\s*=\s*["']%b(?!\d|"(?: [\w:]+="[\w.:]*"){0,12} ?/>)"""
_COLUMN = re.compile(_ADDRESS % rb"([A-Za-z$]*+)\d++")
_FORMULA = rb'(<c r="\w+")(?: s="\d+"| t="n")*><f[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v>%b</v>)?</c>'
_ODD_TAG = re.compile(rb"""<(?!\?xml [^<>]*>|/?[\w:]+(?:\s+[\w:]+="[^"<]*")*+\s*/?>)""")


class WorkbookError(ValueError):
    """The file's fault and not the table's, so no other sheet is opened in its place."""


def repacked(data: bytes) -> tuple[io.BytesIO, list[str]]:
    """The safe file, and a sentence for each sheet that it lacks."""
    parts, refusals = _unpacked(data)
    tables = [xml for xml in parts.values() if re.search(rb"<si[\s/>]", xml)]
    sizes = _string_sizes(tables[0]) if len(tables) == 1 else [sum(map(len, tables))]
    unsaved = any(re.search(rb"""fullCalcOnLoad=["'](1|true)""", x) for x in parts.values())
    # calamine makes three copies of the file, so a large one is worth compressing.
    method = zipfile.ZIP_DEFLATED if sum(map(len, parts.values())) > 2**24 else zipfile.ZIP_STORED
    with zipfile.ZipFile(safe := io.BytesIO(), "w", method, compresslevel=1) as target:
        for name in list(parts):
            xml = re.sub(rb"uniqueCount(?=\s*=)", b"unused", parts.pop(name))  # room to reserve
            try:
                target.writestr(name, _checked(xml, sizes, unsaved) if b"sheetData" in xml else xml)
            except WorkbookError as refusal:
                refusals.append(str(refusal))
    return io.BytesIO(safe.getvalue()), refusals


def _unpacked(data: bytes) -> tuple[dict[str, bytes], list[str]]:
    """The XML without its tags' prefixes. Where room runs out, the largest sheets go without."""
    source, parts, room = zipfile.ZipFile(io.BytesIO(data)), dict[str, bytes](), MAX_UNPACKED_BYTES
    wanted = (part for part in source.infolist() if part.filename.endswith((".xml", ".rels")))
    for part in sorted(wanted, key=lambda p: (not _ESSENTIAL.search(p.filename), p.file_size)):
        if (room := room - part.file_size) < 0 or part.compress_type > zipfile.ZIP_DEFLATED:
            return {} if _ESSENTIAL.search(part.filename) else parts, [_TOO_LARGE]
        xml = source.open(part).read(part.file_size)
        xml = re.sub(r"^<\?xml.*?>|\0", "", xml.decode("utf-16")).encode() if b"\0" in xml else xml
        has_prefixes = re.search(rb":(?:c|si)[\s/>]", xml)
        parts[part.filename] = re.sub(rb"<(/?)[^\s<>:]*+:", rb"<\1", xml) if has_prefixes else xml
    return parts, []


def _string_sizes(xml: bytes) -> list[int]:
    """Each shared string's size. In unusual XML, any one of them could be the whole part."""
    strings = xml.split(b"<si>")[1:]
    is_plain = not _ODD_TAG.search(xml) and len(strings) == xml.count(b"<si")
    return [*map(len, strings)] if is_plain and all(b"</si>" in s for s in strings) else [len(xml)]


def _checked(xml: bytes, sizes: list[int], unsaved: bool) -> bytes:
    xml = _with_addresses(xml) if re.search(rb'<c(?! r=")[\s/>]', xml) else xml
    if b"<f" in xml:
        # Libraries that cannot calculate give a formula no value, or 0 and a request to do so.
        marked = rb'\1 t="str"><v>%b</v></c>' % UNCALCULATED.encode()
        xml = re.sub(_FORMULA % (b"0?" if unsaved else b""), marked, xml)
    column = max(set(_COLUMN.findall(xml)), key=_number, default=b"")
    allowed = MAX_SHEET_CELLS // max(1, _number(column))
    far = re.findall(_ADDRESS % (rb"[A-Za-z$]*+(\d{%d,}+)" % len(str(allowed))), xml)
    if (row := max(map(int, far), default=0)) > allowed:
        raise WorkbookError(
            f"The sheet is too large: it reaches column {column[:9].decode()} and row {row:,}. "
            "Delete any stray cells far from the table, or save the sheet as CSV."
        )
    uses = re.findall(rb' t="s"><v>(\d{1,9})</v></c>', xml)
    others = xml.count(b'"s"') + xml.count(b"'s'") - len(uses)
    text = sum(sizes[min(int(use), len(sizes) - 1)] for use in uses) + others * max(sizes)
    if text > 2 * MAX_UNPACKED_BYTES:
        raise WorkbookError(_TOO_LARGE)
    return xml


def _with_addresses(xml: bytes) -> bytes:
    """A cell may leave its place to be counted, and then the sheet's extent would not show."""
    names = [bytes(n) for size in range(4) for n in product(ascii_uppercase.encode(), repeat=size)]
    addressed, row, column = io.BytesIO(), 0, 0
    for piece in re.finditer(rb"(<row|<c)(?=[\s/>])([^<>]*)|<?[^<]*", xml):
        tag, rest = piece.groups(b"")
        given = re.search(rb"""\sr=["']([A-Za-z]{0,3})(\d+)["']""", rest)
        if tag == b"<row":
            row, column = int(given[2]) if given else row + 1, 0
        elif tag:
            column = _number(given[1]) if given else column + 1
            tag += b' r="%b%d"' % (names[column], int(given[2]) if given else row)
        addressed.write(tag + rest.replace(given[0], b"") if given else tag + rest or piece[0])
    return addressed.getvalue()


def _number(column: bytes) -> int:
    return reduce(lambda number, letter: 26 * number + letter % 32, column[:9], 0)
