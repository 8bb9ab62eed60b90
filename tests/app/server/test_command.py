"""The command's options, refusals and processes."""

import asyncio
import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from pcasom.app import cli
from pcasom.app.server import launch
from pcasom.app.server.options import Options
from tests.app.server.client import LONG_RUN, Client
from tests.app.server.web import answers, wait_until
from tests.browser.servers import Server


@pytest.fixture(autouse=True)
def own_environment(monkeypatch):
    for variable in cli.THREAD_VARIABLES:
        monkeypatch.setenv(variable, "1")
    monkeypatch.setattr(launch.stopping, "pass_signals_to_workers", lambda: None)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ("", Options(host="127.0.0.1", port=5006, browser=True)),
        ("--port 0 --no-browser", Options(port=0)),
        ("--room --no-browser", Options(host="0.0.0.0", room=True)),
        ("--room --host 127.0.0.2 --no-browser", Options(host="127.0.0.2", room=True)),
        ("--prefix maths/pca/ --workers 3 --no-browser", Options(prefix="/maths/pca", workers=3)),
        ("--prefix / --no-browser", Options()),
    ],
)
def test_options(monkeypatch, arguments, options):
    launched = []
    monkeypatch.setattr(launch, "launch", launched.append)
    cli.main(arguments.split())
    assert launched == [options]


@pytest.mark.parametrize(
    "arguments",
    ["--port 65536", "--port x", "--workers 0", "--prefix /a/../b", "--prefix a?b", "build-site"],
)
def test_bad_options_are_refused(arguments, capsys):
    with pytest.raises(SystemExit) as ending:
        cli.main(arguments.split())
    assert ending.value.code == 2
    assert "error:" in capsys.readouterr().err


def test_help_needs_neither_panel_nor_numpy():
    command = [sys.executable, "-X", "importtime", "-m", "pcasom.app.cli", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "--room" in done.stdout
    assert not {"panel", "numpy"} & set(done.stderr.split())


@pytest.mark.parametrize(
    "arguments", ["build-site out --lessons in", "--lessons in build-site out"]
)
def test_build_site_gets_its_folders(monkeypatch, arguments):
    built = []
    monkeypatch.setattr("pcasom.app.static_site.build_site", lambda *paths: built.append(paths))
    cli.main(arguments.split())
    assert [[path.name for path in paths] for paths in built] == [["out", "in"]]


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        with pytest.raises(SystemExit, match=f"^pcasom: Port {port} is in use.*--port"):
            cli.main(["--port", str(port), "--no-browser"])


def test_a_faulty_lesson_is_named(tmp_path):
    (tmp_path / "week1.md").write_text("@format pcasom lesson 1\n# Title\n## Step\n@nonsense\n")
    with pytest.raises(SystemExit, match=r"^pcasom: .*week1\.md, line 4"):
        cli.main(["--port", "0", "--no-browser", "--lessons", str(tmp_path)])


def test_workers_need_fork(monkeypatch):
    monkeypatch.setattr(launch.multiprocessing, "get_all_start_methods", lambda: ["spawn"])
    with pytest.raises(SystemExit, match="cannot fork, so --workers must be 1"):
        cli.main(["--port", "0", "--no-browser", "--workers", "2"])


def test_the_browser_opens_on_the_applet(tmp_path):
    class WithBrowser(Server):
        def command(self):
            return [word for word in super().command() if word != "--no-browser"]

    opened = tmp_path / "opened"
    browser = f"sh -c 'echo %s > {opened}'"
    with WithBrowser(env={**os.environ, "BROWSER": browser}) as server:
        wait_until(lambda: opened.exists() and opened.read_text())
        assert opened.read_text().strip() == server.url


def test_it_listens_on_loopback_alone(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def running(processes):
    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return [process for process in processes if alive(process)]


@pytest.mark.parametrize(("count", "stop"), [(1, "SIGTERM"), (1, "SIGINT"), (2, "SIGTERM")])
def test_a_signal_stops_everything_cleanly(count, stop):
    async def visit_and_stop():
        client = await Client.visit(server.url, LONG_RUN)
        await client.do("learn")
        server.process.send_signal(getattr(signal, stop))
        await client.until(lambda: client.closed)
        return client.socket.close_code

    with Server("--workers", count) as server:
        children = psutil.Process(server.process.pid).children()
        assert len(children) == (count if count > 1 else 0)
        assert asyncio.run(visit_and_stop()) == 1001
        assert server.process.wait() == 0
    assert not running(children)
    assert len(server.output) == 1


def test_a_dead_worker_is_replaced_and_orphans_leave():
    with Server("--workers", 2) as server:
        parent = psutil.Process(server.process.pid)
        first = parent.children()
        for worker in first:
            worker.kill()
        wait_until(lambda: len(set(parent.children()) - set(first)) == 2)
        assert answers(server.port)

        second = parent.children()
        server.process.kill()
        wait_until(lambda: not running(second))
        assert not answers(server.port)
