"""Stops the server's processes together. Tornado forks and replaces them, but ends none."""

import os
import signal
import sys
from collections.abc import Callable

import psutil
from tornado.ioloop import IOLoop, PeriodicCallback

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
#: Less than the ten seconds that Docker allows.
STOP_SECONDS = 5
WATCH_MILLISECONDS = 500


def pass_signals_to_workers() -> None:
    def stop(*_: object) -> None:
        workers = psutil.Process().children()
        for worker in workers:
            worker.terminate()
        for worker in psutil.wait_procs(workers, STOP_SECONDS)[1]:
            worker.kill()
        sys.exit(0)

    for number in STOP_SIGNALS:
        signal.signal(number, stop)


def stop_with(first_process: int, stop: Callable[[], None]) -> None:
    """Call `stop` on Ctrl+C, on SIGTERM, or when this is a worker whose parent has died."""
    loop = IOLoop.current().asyncio_loop  # type: ignore[attr-defined]
    for number in STOP_SIGNALS:
        # Not `add_signal_handler`, which Windows lacks.
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))

    def watch() -> None:
        if first_process not in (os.getpid(), os.getppid()):
            stop()

    PeriodicCallback(watch, WATCH_MILLISECONDS).start()
