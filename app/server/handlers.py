"""The answers to plain HTTP requests. None of them builds a session."""

from dataclasses import dataclass
from typing import Any

from bokeh.core.types import ID
from bokeh.util.token import generate_jwt_token
from tornado.web import Finish, HTTPError, RequestHandler

from ..lessons import Library
from ..page import shell
from . import guard, room
from .assets import Assets
from .document import AppletDocument

#: Bokeh's script insists on a token. It opens nothing: every socket gets a new visit.
TOKEN = generate_jwt_token(ID("pcasom"))
FOR_EVER = "public, max-age=31536000, immutable"
PRIVATE = "This pcasom answers only its own machine. Start it with --room to let others in.\n"


@dataclass(frozen=True)
class Site:
    assets: Assets
    document: AppletDocument
    library: Library
    prefix: str
    #: Whether only this machine may connect.
    private: bool
    room_addresses: list[str]


class Handler(RequestHandler):
    @property
    def site(self) -> Site:
        site: Site = self.settings["site"]
        return site

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")

    def prepare(self) -> None:
        if self.site.private and not guard.may_reach_private_server(self.request.headers):
            self.set_status(403)
            self.set_header("Content-Type", "text/plain; charset=utf-8")
            raise Finish(PRIVATE)

    def head(self, *parts: str) -> Any:
        return self.get(*parts)


class Applet(Handler):
    def get(self) -> None:
        self.write(shell.template().render(token=TOKEN, **self.site.assets.variables))


class ToApplet(Handler):
    """The page's addresses are relative, so its own must end in a slash."""

    def get(self) -> None:
        query = self.request.query
        self.redirect(f"{self.site.prefix}/{'?' * bool(query)}{query}")


class Health(Handler):
    def get(self) -> None:
        self.write({"status": "ok"})


class Room(Handler):
    def get(self) -> None:
        """A visitor from elsewhere has just proved an address, through any proxy or port map."""
        headers, site = self.request.headers, self.site
        if guard.asks_for_this_machine(headers):
            addresses = site.room_addresses
        else:
            secure = headers.get("X-Forwarded-Proto", "").startswith("https")
            addresses = [f"http{'s' * secure}://{guard.asked_host(headers)}{site.prefix}/"]
        self.write(room.page(addresses))


class File(Handler):
    def get(self, version: str, name: str) -> None:
        assets = self.site.assets
        if name not in assets.files:
            raise HTTPError(404)
        asset = assets.files[name]
        self.set_header("Content-Type", asset.content_type)
        # During an upgrade, a page may come from one release and its files from another.
        if version == assets.version:
            self.set_header("Cache-Control", FOR_EVER)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(asset.gzipped)
        else:
            self.write(asset.plain)

    def compute_etag(self) -> str:
        """Tornado would hash the file for every request."""
        return f'W/"{self.site.assets.version}"'
