"""Rows of numbers as small pictures."""

import base64
import struct
import zlib

import htpy as h
import numpy as np

from pcasom.engine import Points

WHITE = np.array([255.0, 255.0, 255.0])
INK, WARM, COOL = np.array([[28.0, 36.0, 48.0], [194.0, 56.0, 40.0], [29.0, 95.0, 209.0]])


def shaded(values: Points, low: float, high: float) -> Points:
    """Ink on paper: white at `low`, and dark at `high`."""
    shares = np.clip((values - low) / (high - low or 1.0), 0, 1)
    colours: Points = WHITE + shares[..., None] * (INK - WHITE)
    return colours


def signed(values: Points, reach: float | None = None) -> Points:
    """Red above zero and blue below, at full strength from `reach` on."""
    shares = np.clip(values / (reach or np.abs(values).max() or 1.0), -1, 1)[..., None]
    colours: Points = WHITE + np.abs(shares) * (np.where(shares > 0, WARM, COOL) - WHITE)
    return colours


def png_address(pixels: Points) -> str:
    """A data address for (height, width, 3) colours from 0 to 255."""
    height, width, _ = pixels.shape
    # Each line begins with a zero, which says that it is not filtered.
    lines = np.pad(np.rint(pixels).astype(np.uint8).reshape(height, -1), ((0, 0), (1, 0)))
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(lines.tobytes()),
        b"IEND",
    )
    body = b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
    return "data:image/png;base64," + base64.b64encode(b"\x89PNG\r\n\x1a\n" + body).decode()


def tile(pixels: Points, caption: str) -> h.Node:
    return h.figure(".tile")[h.img(src=png_address(pixels), alt=""), h.figcaption[caption]]
