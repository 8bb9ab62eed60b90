"""Starts Panel's server, says where it is, and runs it until it is told to stop."""

import errno
import gc
import multiprocessing
import os
import sys
import threading
import webbrowser
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import panel as pn
from bokeh.server.urls import per_app_patterns
from tornado.httpserver import HTTPServer

from ..classroom import BELL
from ..lessons import Library
from ..page.bridge import add_applet
from ..state.links import is_local
from ..visit import Visit
from . import addresses, handlers, room, stopping
from .assets import Assets
from .door import Door
from .memory import BoundedVisit, Budget
from .messages import LARGEST_MESSAGE
from .options import Options
from .websocket import PageSocket, send_all_away

OPEN_FILES = 8192
#: How long a learning thread may keep the interpreter from the event loop.
SWITCH_SECONDS = 0.001
#: Passed through `panel.serve` to Bokeh and Tornado.
SETTINGS: dict[str, Any] = {
    "compress_response": True,  # not the socket, as wire.py compresses the replies that are large
    "websocket_max_message_size": LARGEST_MESSAGE,
    "keep_alive_milliseconds": 25_000,  # proxies commonly cut a quiet socket after a minute
    "check_unused_sessions_milliseconds": 1000,
    "unused_session_lifetime_milliseconds": 1000,
    "use_index": False,
    "default_handler_class": handlers.Elsewhere,
}


def launch(options: Options) -> None:
    _check(options)
    first_process, unannounced = os.getpid(), multiprocessing.Semaphore()
    _allow_many_files()
    stopping.pass_signals_to_workers()

    library = cache(lambda: Library.load(options.lessons))
    server = panel_server(options, library)
    # With several workers, each of them runs the rest.
    _warm_up(library())

    def stop() -> None:
        send_all_away()
        server.io_loop.stop()

    stopping.stop_with(first_process, stop)
    if unannounced.acquire(block=False):
        _announce(options, server.port)
    server.io_loop.add_callback(BELL.start)  # it also deletes the classes that have expired
    server.start()
    server.io_loop.start()


def _check(options: Options) -> None:
    if options.workers == 1:
        return _check_lessons(options.lessons)
    if "fork" not in multiprocessing.get_all_start_methods():
        raise ValueError(
            "This system cannot fork, so --workers must be 1. To use more cores, "
            "run the Docker image, or several pcasom on different ports behind a proxy."
        )
    # Trying a lesson runs numpy, and on macOS a process that has done so must not fork.
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as elsewhere:
        return elsewhere.submit(_check_lessons, options.lessons).result()


def _check_lessons(folder: Path | None) -> None:
    Library.load(folder)


def panel_server(options: Options, library: Callable[[], Library]) -> Any:
    """Listens, and forks where there are several workers. It has yet to be started."""

    budget = Budget(options.memory)

    def open_session() -> None:
        document: Any = pn.state.curdoc
        visit = BoundedVisit(library(), budget, room_address)
        add_applet(document, visit)
        if socket := PageSocket.open_sockets.get(document.session_context.id):
            socket.visit = visit

    def room_address() -> str:
        return next(iter(addresses.room_urls(options, server.port)), "")

    HTTPServer.configure(Door)
    per_app_patterns[:] = [("/ws", PageSocket), ("/?", handlers.Page)]
    try:
        server: Any = pn.serve(
            open_session,
            address=options.host,
            port=options.port,
            prefix=options.prefix,
            num_procs=options.workers,
            extra_patterns=handlers.ROUTES,
            show=False,
            start=False,
            verbose=False,
            location=False,
            options=options,
            assets=Assets(),
            private=not options.room and options.host != "0.0.0.0" and is_local(options.host),
            **SETTINGS,
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise ValueError(
                f"Port {options.port} is in use, perhaps by another pcasom. "
                "Stop that, or choose another port with --port (0 picks a free one)."
            ) from error
        place = f"{options.host}, port {options.port}"
        raise ValueError(f"Cannot listen on {place}: {error.strerror}.") from error
    return server


def _allow_many_files() -> None:
    if sys.platform != "win32":
        import resource

        # macOS starts with 256, which forty browsers would use up.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):  # the system allows fewer
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, OPEN_FILES), hard))


def _warm_up(library: Library) -> None:
    """Fill the caches before anybody waits."""
    visit = Visit(library)
    visit.post({"hello": 1, "query": "data=ring&method=som&autoplay"})
    visit.post({"number": 1, "do": "choose", "args": {"name": "tab", "value": "std"}})
    while visit.has_work:
        visit.turn()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.collect()
    gc.freeze()  # what exists now lasts for ever, so the collector can skip it
    gc.set_threshold(20_000)  # a reply makes thousands of objects, none of which it need look at


def _announce(options: Options, port: int) -> None:
    own = addresses.url(addresses.own_host(options.host), port, options.prefix)
    print(f"The applet is at {own} (Ctrl+C stops it)")
    if room_urls := addresses.room_urls(options, port):
        print(f"The room can join at {' or '.join(room_urls)}")
        print(f"The page to project is {own}room")
        with suppress(UnicodeEncodeError):  # a log file's encoding may have no block characters
            room.print_code(room_urls[0])
    elif options.room:
        print(room.NO_ADDRESS)
    print(end="", flush=True)
    if options.browser:
        page = f"{own}room" if options.room else own
        # Some browsers do not return until they are closed.
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
