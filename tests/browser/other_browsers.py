"""Stock Firefox and WebKitGTK, which Playwright cannot drive, behind one small interface."""

import json
import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, closing, contextmanager
from itertools import count

from selenium import webdriver
from selenium.webdriver.remote.command import Command
from websocket import create_connection

from tests.browser.driver import PATIENCE_MS
from tests.browser.visitor import SCREEN


def loopback_only(stack):
    """Firefox calls its makers as it starts. These settings give it a proxy that never listens."""
    deaf = stack.enter_context(socket.socket())
    deaf.bind(("127.0.0.1", 0))
    settings = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
    for scheme in ("http", "ssl"):
        names = f"network.proxy.{scheme}", f"network.proxy.{scheme}_port"
        settings.update(zip(names, deaf.getsockname(), strict=True))
    return "\n".join(f"user_pref({json.dumps(pair)[1:-1]});" for pair in settings.items())


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"This test needs {names[0]}. `make system-packages` installs it."
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def mouse(steps):
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


class Firefox:
    """Spoken to in WebDriver BiDi, as Debian has no geckodriver."""

    def __init__(self, folder, stack: ExitStack):
        (folder / "user.js").write_text(loopback_only(stack))
        command = program("firefox-esr", "firefox"), "--headless", "--profile", folder
        process = stack.enter_context(
            running(*command, "--remote-debugging-port=0", stderr=subprocess.PIPE)
        )
        address = next(found[0] for line in process.stderr if (found := re.search(r"ws:\S+", line)))
        line = create_connection(
            f"{address}/session", timeout=PATIENCE_MS / 1000, suppress_origin=True
        )
        self._socket, self._numbers = stack.enter_context(closing(line)), count()
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.create", type="tab")["context"]
        self._ask("browsingContext.setViewport", context=self._tab, viewport=SCREEN)

    def _ask(self, method, **params):
        self._socket.send(
            json.dumps({"id": next(self._numbers), "method": method, "params": params})
        )
        answer = json.loads(self._socket.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, address):
        self._ask("browsingContext.navigate", context=self._tab, url=address, wait="complete")

    def reload(self):
        self._ask("browsingContext.reload", context=self._tab, wait="complete")

    def evaluate(self, expression):
        answer = self._ask(
            "script.evaluate",
            expression=f"JSON.stringify({expression})",
            target={"context": self._tab},
            awaitPromise=False,
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def point(self, steps):
        self._ask("input.performActions", context=self._tab, actions=mouse(steps))


class WebKit:
    """Safari's engine. It has no headless mode, so it gets a screen in memory."""

    def __init__(self, folder, stack: ExitStack):
        command = program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"
        screen = stack.enter_context(running(*command, stdout=subprocess.PIPE))
        env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}", "HOME": str(folder)}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        self._driver = stack.enter_context(webdriver.WebKitGTK(service=service))
        self._driver.set_window_size(SCREEN["width"], SCREEN["height"] + 100)
        self.goto, self.reload = self._driver.get, self._driver.refresh

    def evaluate(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def point(self, steps):
        self._driver.execute(Command.W3C_ACTIONS, {"actions": mouse(steps)})
