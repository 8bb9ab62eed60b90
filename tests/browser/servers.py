"""The applet's server as a process of its own, on loopback."""

import re
import socket
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import psutil

CHECKOUT = Path(__file__).parents[2]
ADDRESS = re.compile(r"http://(?:127\.0\.0\.1|localhost):\d+/[\w/-]*")
PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Server:
    """Runs `pcasom` with extra `arguments`. Once stopped or killed, it restarts on the same port.

    As a context manager it starts and stops itself. `output` holds every line that it printed.
    """

    def __init__(self, *arguments, port=0, env=None):
        self.arguments, self.port, self.env = [str(each) for each in arguments], port, env
        self.output = []
        self.process = self.url = None

    def command(self):
        return ["pcasom.app.cli", "--port", str(self.port), "--no-browser", *self.arguments]

    def start(self):
        self.url, announced = None, threading.Event()
        self.process = subprocess.Popen(
            [sys.executable, "-u", "-m", *self.command()],
            cwd=CHECKOUT,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self._reader = threading.Thread(target=self._read, args=[announced], daemon=True)
        self._reader.start()
        announced.wait(PATIENCE_SECONDS)
        if self.url is None:
            self.kill()
            raise RuntimeError("The server gave no address:\n" + "".join(self.output))
        self.port = urlsplit(self.url).port
        return self

    def _read(self, announced):
        with self.process.stdout as lines:
            for line in lines:
                self.output.append(line)
                if self.url is None and (address := ADDRESS.search(line)):
                    self.url = address[0]
                    announced.set()
        announced.set()

    def stop(self):
        running = self.process.poll() is None
        workers = psutil.Process(self.process.pid).children() if running else []
        self.process.terminate()
        try:
            self.process.wait(PATIENCE_SECONDS)
        finally:
            self.kill(workers)  # `panel serve --num-procs` leaves them behind

    def kill(self, workers=()):
        """As in a crash: the server says no goodbye."""
        self.process.kill()
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.kill()
        self.process.wait()
        self._reader.join(PATIENCE_SECONDS)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class PanelServer(Server):
    """`panel serve app`, or another `script`, in the checkout."""

    def __init__(self, *arguments, script="app", **options):
        super().__init__(*arguments, **options)
        self.script = script

    def command(self):
        self.port = self.port or free_port()
        own = ["--address", "127.0.0.1", "--port", str(self.port)]
        allowed = ["--allow-websocket-origin", f"127.0.0.1:{self.port}"]
        return ["panel", "serve", self.script, *own, *allowed, *self.arguments]
