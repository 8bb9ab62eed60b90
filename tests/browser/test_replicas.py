"""docs/nginx.conf, with real nginx in front of two replicas."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect

from tests.app.server.web import answers, wait_until
from tests.browser.classes import join, own_folder, start_class, tap
from tests.browser.servers import CHECKOUT, Server, free_port

SCRATCH = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
SELF_SIGNED = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out pem"


@contextmanager
def nginx(folder, replicas, scheme):
    """The shipped file with only its addresses changed, and its HTTPS lines where asked."""
    port, plain_port = free_port(), free_port()
    changes = {
        "127.0.0.1:5006 ": f"127.0.0.1:{replicas[0].port} ",
        "127.0.0.1:5007 ": f"127.0.0.1:{replicas[1].port} ",
        "listen 8080": f"listen 127.0.0.1:{plain_port}",
    }
    if scheme == "https":
        subprocess.run(SELF_SIGNED.split(), cwd=folder, check=True, capture_output=True)
        changes |= {
            "# listen 443": f"listen 127.0.0.1:{port}",
            "# ssl_certificate /etc/ssl/certs/pcasom.pem": "ssl_certificate pem",
            "# ssl_certificate_key /etc/ssl/private/pcasom.key": "ssl_certificate_key key",
        }
    shipped = (CHECKOUT / "docs" / "nginx.conf").read_text()
    for old, new in changes.items():
        assert old in shipped
        shipped = shipped.replace(old, new)
    scratch = "".join(f"{name}_temp_path {name};" for name in SCRATCH)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid pid; events {{}} http {{ access_log off; {scratch}\n{shipped} }}"
    )
    program = shutil.which("nginx", path=os.environ["PATH"] + ":/usr/sbin")
    assert program, "These tests need nginx, which `make test` installs."
    command = [program, "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    # Under root its workers would run as nobody, who cannot write in this folder.
    with subprocess.Popen([*command, "-g", "master_process off;"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or answers(plain_port, "/pca/health"))
            yield f"{scheme}://127.0.0.1:{port if scheme == 'https' else plain_port}/pca"
        finally:
            process.terminate()


def has_visitors(replica):
    sockets = psutil.Process(replica.process.pid).net_connections()
    return any(each.status == psutil.CONN_ESTABLISHED for each in sockets)


@pytest.mark.console_errors
@pytest.mark.parametrize(("scheme", "ending"), [("http", Server.stop), ("https", Server.kill)])
def test_visitors_of_a_stopped_replica_carry_on_at_the_other(visitor, tmp_path, scheme, ending):
    places = [(100, 100), (250, 300), (500, 280), (400, 50)]
    with (
        Server("--prefix", "/pca") as first,
        Server("--prefix", "/pca") as second,
        nginx(tmp_path, (first, second), scheme) as url,
    ):
        applets = [visitor.open(url=url, ignore_https_errors=True) for _ in range(2)]
        results = [applet.draw(*places[:3]).tab("SOM").learn().tableau() for applet in applets]
        assert has_visitors(first)
        assert has_visitors(second)

        ending(first)

        for applet, result in zip(applets, results, strict=True):
            assert applet.tab("Data set").tableau() == result
            np.testing.assert_allclose(applet.click(places[3]).saved_points(), places, atol=1)


@pytest.mark.console_errors
def test_a_class_stays_on_one_replica_and_waits_for_it(visitor, tmp_path):
    """Each replica has a temporary folder of its own, as on two machines."""
    with (
        Server("--prefix", "/pca", env=own_folder(tmp_path / "a")) as first,
        Server("--prefix", "/pca", env=own_folder(tmp_path / "b")) as second,
        nginx(tmp_path, (first, second), "http") as url,
    ):
        lecturer = visitor.open(url=url)
        address = start_class(lecturer)
        phones = [tap(join(visitor, a), (100, 100)) for a in (address, address.lower())]
        expect(lecturer.count).to_have_text("2 points")
        (holder,) = (each for each in (first, second) if has_visitors(each))

        holder.kill()
        expect(lecturer.root).to_have_attribute("data-link", "lost")
        holder.start()

        tap(phones[0], (200, 200))
        expect(lecturer.count).to_have_text("3 points")
