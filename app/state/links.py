"""A scene as the text of a file, and as the fragment of an address."""

import base64
import json
import zlib
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from pcasom.datasets import MAX_FILE_BYTES

from .model_format import Document

PREFIX = "scene="
#: Browsers take far more, but mail and course pages cut or refuse longer addresses.
LONGEST_FRAGMENT = 32_000
#: A link from any release must open, so reading allows more than writing does.
LONGEST_FRAGMENT_READ = 1_000_000
#: Each takes far more memory than its text. A full desk has a tenth as many.
MOST_LISTS = 1_000_000

CUT_OFF = "This link is cut off or damaged. Ask for it again, and copy all of it."


def is_local(name: str) -> bool:
    """Whether a host name can only ever mean this machine."""
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name in ("localhost", "0.0.0.0") or name.endswith(".localhost")


def is_only_here(address: str) -> bool:
    try:
        return is_local(urlsplit(address).hostname or "")
    except ValueError:  # the page sends the address, so it may be anything
        return False


def to_text(document: Document) -> str:
    return json.dumps(document, separators=(",", ":"), allow_nan=False)


def from_text(text: str | bytes) -> object:
    content = text.encode(errors="replace") if isinstance(text, str) else text
    if content.count(b"[") + content.count(b"{") > MOST_LISTS:
        raise ValueError("This has more parts than any scene. Ask for it again.")
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as fault:
        raise ValueError("This scene is cut off or damaged. Ask for it again.") from fault


def to_fragment(document: Document) -> str | None:
    """None where the scene is too large for a link."""
    packer = zlib.compressobj(9)
    text, packed = to_text(document).encode(), b""
    for offset in range(0, len(text), 2**16):  # in pieces, to give up early on a huge scene
        packed += packer.compress(text[offset : offset + 2**16])
        if len(packed) > LONGEST_FRAGMENT:
            return None
    fragment = PREFIX + base64.urlsafe_b64encode(packed + packer.flush()).decode().rstrip("=")
    return fragment if len(fragment) <= LONGEST_FRAGMENT else None


def from_fragment(fragment: str) -> object:
    return from_text(unpacked(fragment))


def unpacked(fragment: str) -> bytes:
    """The text of the scene in a link."""
    if len(fragment) > LONGEST_FRAGMENT_READ:
        raise ValueError("This link is too long to be one of this applet's.")
    unpacker = zlib.decompressobj()
    try:
        # Decoding skips what mail adds to a link: line breaks, a closing bracket, a full stop.
        packed = base64.urlsafe_b64decode(unquote(fragment).removeprefix(PREFIX) + "==")
        text = unpacker.decompress(packed, MAX_FILE_BYTES + 1)
    except (ValueError, zlib.error) as fault:
        raise ValueError(CUT_OFF) from fault
    if len(text) > MAX_FILE_BYTES:
        raise ValueError(
            f"This link unpacks to more than {MAX_FILE_BYTES >> 20} MB, which no scene does."
        )
    if not unpacker.eof:
        raise ValueError(CUT_OFF)
    return text
