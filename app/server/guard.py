"""Which requests are let in.

A page's script can choose none of the headers of a websocket's request, so they can be trusted
to tell this applet's page from a foreign one.
"""

from urllib.parse import urlsplit

from tornado.httputil import HTTPHeaders
from tornado.web import Finish, RequestHandler

from ..state.links import is_local

PROXY_HEADERS = ("X-Forwarded-Host", "X-Forwarded-For", "X-Forwarded-Proto", "Forwarded")
DEFAULT_PORTS = {"http": 80, "https": 443}
PRIVATE = "This pcasom answers only its own machine. Start it with --room to let others in.\n"


def asked_host(headers: HTTPHeaders) -> str:
    """The host and port in the visitor's address bar. The first proxy's entry comes first."""
    return headers.get("X-Forwarded-Host", headers.get("Host", "")).split(",")[0].strip()


def asks_for_this_machine(headers: HTTPHeaders) -> bool:
    try:
        return is_local(urlsplit(f"//{asked_host(headers)}").hostname or "")
    except ValueError:
        return False


def admit(handler: RequestHandler) -> None:
    """A foreign site can point its own name at 127.0.0.1, and so pass for the same origin.

    A private server therefore lets other names in only through a proxy, which its owner set up.
    """
    headers = handler.request.headers
    proxied = any(name in headers for name in PROXY_HEADERS)
    if handler.settings["private"] and not (proxied or asks_for_this_machine(headers)):
        handler.set_status(403)
        handler.set_header("Content-Type", "text/plain; charset=utf-8")
        raise Finish(PRIVATE)


def is_same_origin(origin: str, headers: HTTPHeaders) -> bool:
    try:
        page, asked = urlsplit(origin), urlsplit(f"//{asked_host(headers)}")
        usual = DEFAULT_PORTS[page.scheme]
        return (page.hostname, page.port or usual) == (asked.hostname, asked.port or usual)
    except (KeyError, ValueError):
        return False
