"""A plain static host on loopback, and a site built for it."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from pcasom.app.static_site import build_site
from tests.shared import built_once

SUB_PATH = "course/applet"


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        """Like an old host, it knows only the types that every host knows."""
        known = path.endswith((".html", ".js", ".css", ".svg"))
        return super().guess_type(path) if known else "application/octet-stream"

    def log_request(self, code="-", size="-"):
        self.server.answers.append((self.path, int(code)))

    def log_message(self, *_):
        pass


class StaticHost(ThreadingHTTPServer):
    """Serves `root` at `url` within a `with` block, and notes each (path, status) in `answers`."""

    request_queue_size = 64

    def __init__(self, root, port=0, handler=Handler):
        super().__init__(("127.0.0.1", port), partial(handler, directory=root))
        self.url, self.answers = f"http://127.0.0.1:{self.server_port}/", []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A page that closes in the middle of a download is no fault."""


def place_site(folder):
    """Copy the plain site there. A build is slow, so it is made once."""
    return shutil.copytree(built_once("site", build_site), folder)


@contextmanager
def serve_site(folder):
    """Serve the plain site from within `folder`, and give its address, which has a sub-path."""
    place_site(folder / SUB_PATH)
    with StaticHost(folder) as host:
        yield f"{host.url}{SUB_PATH}/"
