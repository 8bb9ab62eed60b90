"""Finds the scenes in a lecturer's files: scene files, links in any text, and zips of both."""

import io
import math
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from charset_normalizer import from_bytes

from pcasom.datasets import MAX_FILE_BYTES

from ...state import links
from .senders import LONGEST_LABEL, Sender

MOST_FILES = 10_000
#: A student may zip a hand-in, or paste its link into a Word file, inside the course site's zip.
DEEPEST_ZIP = 2
ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, RuntimeError, OverflowError)
#: Mail may wrap a link, so it runs on over any lines that hold nothing else.
LINK = re.compile(rf"#{links.PREFIX}[\w-]*+(?:[ \t]*\r?\n[\w-]++(?=[>)]?[ \t]*\r?$))*", re.A | re.M)
CELLS_AFTER = re.compile(rf'"?[\t;,](.{{0,{LONGEST_LABEL}}})')
SCENE_OPENING = re.compile(rb'(\xef\xbb\xbf|\xff\xfe)?[\s\0]*\{[\s\0]*"')
#: A link that fails may have been unpacked first, so each letter counts for this many bytes.
FAILED_LINK_COST = 20
NO_HAND_IN = "It holds no hand-in."

#: A scene's text, or why there is none.
Found = tuple[Sender, bytes | ValueError]


class Spent(Exception):  # noqa: N818
    """All that may be unpacked has been."""


class Unpacker:
    def __init__(self, allowance: int) -> None:
        #: Bytes that may still be unpacked, since a small zip or link can hold a huge text.
        self.allowance = allowance
        self._files_left = MOST_FILES

    def scenes(self, sender: Sender, content: bytes | str, depth: int = 0) -> Iterator[Found]:
        """At least one for each file, so that none is passed over in silence."""
        found = False
        for each in self._search(sender, content, depth):
            found = True
            yield each
        if not found:
            yield sender, ValueError(NO_HAND_IN)

    def _spend(self, text: bytes, also: int = 0) -> bytes:
        self.allowance -= len(text) + also
        self._files_left -= 1
        if self.allowance < 0 or self._files_left < 0:
            raise Spent
        return text

    def _search(self, sender: Sender, content: bytes | str, depth: int) -> Iterator[Found]:
        if isinstance(content, str):
            yield from self._links(sender, content)
        elif content.startswith(b"PK\3\4"):
            yield from self._zip(sender, content, depth + 1) if depth < DEEPEST_ZIP else ()
        elif SCENE_OPENING.match(content):
            yield sender, content if depth else self._spend(content)
        elif b"scene" in content.replace(b"\0", b""):
            usual = ["utf_8", "utf_16", "cp1252"]
            text = from_bytes(content, threshold=math.inf, cp_isolation=usual).best()
            yield from self._links(sender, str(text or ""))

    def _zip(self, sender: Sender, content: bytes, depth: int) -> Iterator[Found]:
        try:
            archive = zipfile.ZipFile(io.BytesIO(content))
        except (*ZIP_FAULTS, ValueError):
            yield sender, ValueError("This zip is cut off or damaged. Download it again.")
            return
        is_one_sender = bool(sender.number) or "[Content_Types].xml" in archive.namelist()
        seen: set[bytes | ValueError] = set()
        for member in filter(_is_content, archive.infolist()):
            inner = sender if is_one_sender else Sender.of_file(member.filename)
            try:
                data = self._member(archive, member)
            except ValueError as fault:
                yield inner, fault
                continue
            if not is_one_sender:
                yield from self.scenes(inner, data, depth)
                continue
            for _, scene in self._search(inner, data, depth):
                if scene not in seen:  # a Word file has each link in two places
                    seen.add(scene)
                    yield sender, scene

    def _member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        too_large = member.file_size > MAX_FILE_BYTES
        self._spend(b"", also=0 if too_large else member.file_size)
        if too_large:
            raise ValueError("It is larger than any hand-in.")
        # zipfile unpacks the other methods with no bound.
        if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            with suppress(*ZIP_FAULTS, ValueError), archive.open(member) as file:
                return file.read(member.file_size + 1)
        raise ValueError("It is damaged, locked or oddly packed. Unzip it yourself, and drop it.")

    def _links(self, sender: Sender, text: str) -> Iterator[Found]:
        text = unquote(text)  # as mail filters rewrite a link
        is_page = "</" in text
        seen, line, end = set(), 1, 0
        for link in LINK.finditer(text):
            before, end = text[end : link.start()], link.end()
            line += before.count("\n")
            if not (is_page and link[0] in seen):  # a page has a link as its target and its text
                seen.add(link[0])
                named = (
                    sender
                    if is_page or sender.number
                    else _of_line(sender, line, before, CELLS_AFTER.match(text, end))
                )
                yield named, self._scene(link[0][1:])
            line += link[0].count("\n")

    def _scene(self, fragment: str) -> bytes | ValueError:
        """Unpacking ignores what follows a link, such as a name, if it ends on a whole group."""
        letters = "".join(fragment.removeprefix(links.PREFIX).split())
        try:
            return self._spend(links.unpacked(letters + "A" * (-len(letters) % 4)))
        except ValueError as fault:
            self._spend(b"", also=len(letters) * FAILED_LINK_COST)
            return fault


def _is_content(member: zipfile.ZipInfo) -> bool:
    """macOS adds hidden files to a zip."""
    return not (member.is_dir() or member.filename.rpartition("/")[2].startswith("."))


def _of_line(sender: Sender, line: int, before: str, after: re.Match[str] | None) -> Sender:
    """The rest of a link's line names its sender."""
    words = before.rpartition("\n")[2][: 4 * LONGEST_LABEL].partition("http")[0]
    words += f" {after[1].partition('http')[0]}" if after else ""
    name = " ".join(re.sub(r'["\t;,:<>\[\]()]', " ", words).split())[:LONGEST_LABEL]
    return replace(sender, source=f"{sender.source}, line {line}", name=name)
