"""The applet's address and its QR code, for a terminal and for the projector."""

import htpy as h
import segno
from markupsafe import Markup

NO_ADDRESS = (
    "No address for the room is known. Join a network and run pcasom --room, "
    "or open /room by the server's public name."
)
STYLE = Markup(
    "body { margin: 0; height: 100vh; display: flex; flex-direction: column; align-items: center;"
    " justify-content: center; font: 3vmin system-ui, sans-serif; text-align: center;"
    " color: #111; background: #fff }"
    "h1, p { margin: 1vmin } img { height: 62vmin } a { color: inherit }"
    ".address { font-size: 7vmin; font-weight: 600; overflow-wrap: anywhere }"
    ".aside { color: #566070; font-size: 2.2vmin }"
)


def print_code(address: str) -> None:
    segno.make_qr(address).terminal(compact=True, border=2)


def page(addresses: list[str]) -> str:
    title = "PCA & self-organizing maps"
    head = h.head[
        h.meta(charset="utf-8"),
        h.meta(name="viewport", content="width=device-width, initial-scale=1"),
        h.title[f"Join: {title}"],
        h.link(rel="icon", href="data:,"),
        h.style[STYLE],
    ]
    content = _invitation(*addresses) if addresses else h.p[NO_ADDRESS]
    return str(h.html(lang="en")[head, h.body[h.main[h.h1[title], content]]])


def _invitation(address: str, *others: str) -> h.Node:
    code = segno.make_qr(address, error="m").svg_data_uri(scale=10, light="#fff")
    return [
        h.img(src=code, alt=f"QR code for {address}"),
        h.p(".address")[h.a(href=address, target="_blank")[address]],
        h.p(".aside")["Lecturer: to draw and vote together, open the address and press Class."],
        [h.p[f"On another network: {other}"] for other in others],
    ]
