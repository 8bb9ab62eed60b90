"""The answers to plain HTTP requests. None of them builds a session."""

from typing import Any

from bokeh.core.types import ID
from bokeh.util.token import generate_jwt_token
from tornado.web import HTTPError, RequestHandler

from ..page import shell
from . import addresses, door, guard, room
from .assets import Assets

#: Bokeh's script insists on a token. It opens nothing: every socket gets a new session.
TOKEN = generate_jwt_token(ID("pcasom"))
FOR_EVER = "public, max-age=31536000, immutable"


class Handler(RequestHandler):
    def initialize(self, **_: object) -> None:
        self.assets: Assets = self.settings["assets"]
        self.prefix: str = self.settings["options"].prefix

    def set_default_headers(self) -> None:
        self.clear_header("Server")
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "no-cache")
        if door.MOST_SOCKETS:  # Tornado's `no_keep_alive` would say this to websockets too
            self.set_header("Connection", "close")

    def prepare(self) -> None:
        guard.admit(self)

    def head(self, *parts: str) -> Any:
        return self.get(*parts)

    def lead_to_page(self) -> None:
        query = self.request.query
        self.redirect(f"{self.prefix}/{'?' * bool(query)}{query}")


class Page(Handler):
    def get(self) -> None:
        """The page's addresses are relative, so its own must end in a slash."""
        if self.request.path.endswith("/"):
            self.write(shell.template().render(token=TOKEN, **self.assets.variables))
        else:
            self.lead_to_page()


class Elsewhere(Handler):
    def get(self) -> None:
        """Also the root's /health, so that a container's check need not know the prefix."""
        if self.request.path in ("/health", f"{self.prefix}/health"):
            self.write({"status": "ok"})
        elif self.request.path == "/":
            self.lead_to_page()
        else:
            raise HTTPError(404)


class Room(Handler):
    def get(self) -> None:
        """A visitor from elsewhere has just proved an address, through any proxy or port map."""
        headers = self.request.headers
        if guard.asks_for_this_machine(headers):
            port = self.request.connection.stream.socket.getsockname()[1]  # type: ignore[union-attr]
            found = addresses.room_urls(self.settings["options"], port)
        else:
            secure = headers.get("X-Forwarded-Proto", "").startswith("https")
            found = [f"http{'s' * secure}://{guard.asked_host(headers)}{self.prefix}/"]
        self.write(room.page(found))


class File(Handler):
    def get(self, version: str, name: str) -> None:
        if name not in self.assets.files:
            raise HTTPError(404)
        asset = self.assets.files[name]
        self.set_header("Content-Type", asset.content_type)
        # During an upgrade, a page may come from one release and its files from another.
        if version == self.assets.version:
            self.set_header("Cache-Control", FOR_EVER)
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(asset.gzipped)
        else:
            self.write(asset.plain)

    def compute_etag(self) -> str:
        """Tornado would hash the file for every request."""
        return f'W/"{self.assets.version}"'


ROUTES = [("/assets/([^/]+)/(.+)", File), ("/room", Room)]
