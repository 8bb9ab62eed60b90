"""The XML inside an xlsx file, within bounds on what it may unpack to."""

import io
import shutil
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from ..limits import MAX_UNPACKED_BYTES

NAMESPACE = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
# Excel's "Strict Open XML" has the same elements under other namespaces.
_STRICT = {
    b"http://purl.oclc.org/ooxml/spreadsheetml/main": NAMESPACE.encode(),
    b"http://purl.oclc.org/ooxml/officeDocument/relationships": (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    ),
}
# XML takes dozens of times its size once it is held as objects.
_MAX_HELD_BYTES = 4 * 2**20
# So few elements live at once that they seldom wake the garbage collector.
_CHUNK_BYTES = 4096
TOO_LARGE = "The workbook is too large once unpacked. Save the sheet that you need as CSV."


class WorkbookError(ValueError):
    """A fault of the whole file, so that no other sheet is worth a try."""


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except WorkbookError:
        raise
    except Exception as error:  # zipfile, zlib, expat and openpyxl raise a dozen kinds
        raise WorkbookError(
            "This file is damaged, or is no xlsx workbook. Save it again as xlsx or CSV."
        ) from error


class Archive:
    """Every part that is read counts towards one limit, each time that it is read."""

    def __init__(self, data: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        self._allowance = MAX_UNPACKED_BYTES

    def namelist(self) -> list[str]:
        return self._zip.namelist()

    def read(self, name: str, limit: int = _MAX_HELD_BYTES) -> bytes:
        part = self._zip.getinfo(name)
        self._allowance -= part.file_size
        if part.file_size > limit or self._allowance < 0:
            raise WorkbookError(TOO_LARGE)
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile("xlsx allows no other compression")
        # In small reads zipfile stops at the declared size; in one read it first inflates it all.
        buffer = io.BytesIO()
        with self._zip.open(part) as stream:
            shutil.copyfileobj(stream, buffer)
        xml = buffer.getvalue()
        if b"<!DOCTYPE" in xml.replace(b"\0", b""):
            raise zipfile.BadZipFile("xlsx allows no entities, which could expand without bound")
        for strict, usual in _STRICT.items():
            xml = xml.replace(strict, usual)
        return xml

    def elements(self, name: str, tag: str, depth: int) -> Iterator[Element]:
        """A part's `tag` elements, which lie `depth` levels below its root, a few at a time.

        The tree is pruned as it grows. iterparse, with its event for every element, takes more
        than twice as long.
        """
        xml = self.read(name, MAX_UNPACKED_BYTES)
        builder = TreeBuilder()
        top = builder.start("top", {})
        parser = XMLParser(target=builder)
        position = held = 0
        while position < len(xml):
            # expat reads an unfinished tag anew with each chunk, so chunks grow while none ends.
            size = _CHUNK_BYTES + held // 32
            parser.feed(xml[position : position + size])
            position += size
            found = list(_cut_finished(top, depth).iter(tag))
            held = 0 if found else held + size
            if held > _MAX_HELD_BYTES:
                raise WorkbookError(TOO_LARGE)
            yield from found
        parser.close()
        yield from top.iter(tag)


def _cut_finished(node: Element, depth: int) -> Element:
    """Move what has been parsed whole to a new element. Only a last child can still be open."""
    finished = Element("finished")
    for _ in range(depth + 1):
        if len(node):
            finished.extend(node[:-1])
            del node[:-1]
            node = node[0]
    return finished
