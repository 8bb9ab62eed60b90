"""The page, its files, the prefix and the room's page."""

import gzip
import html
import json
import re
import socket
from types import SimpleNamespace

import pytest
import segno

from pcasom.app.page import shell
from pcasom.app.server import addresses
from tests.app.server.web import get
from tests.browser.servers import Server

GZIP = {"Accept-Encoding": "gzip, br"}


@pytest.fixture(scope="module")
def room():
    with Server("--room", "--host", "127.0.0.1", "--prefix", "/maths/pca") as running:
        yield running


def files_of(page):
    return set(re.findall(r'(?:src|href)="([^"]+)"', page.body.decode()))


def test_health(server):
    response = get(server.port, "/health")
    assert (response.status, json.loads(response.body)) == (200, {"status": "ok"})
    assert get(server.port, "/health", method="HEAD").status == 200


def test_the_first_load_is_small_and_then_cached(server):
    page = get(server.port, "/")
    files = [get(server.port, f"/{name}", GZIP) for name in files_of(page)]
    assert page.headers["Cache-Control"] == "no-cache"
    assert {file.status for file in files} == {200}
    assert all("immutable" in file.headers["Cache-Control"] for file in files)
    assert len(page.body) + sum(len(file.body) for file in files) < 1_200_000


def test_a_file_is_the_same_plain_or_compressed(server):
    (name,) = (name for name in files_of(get(server.port, "/")) if name.endswith("/main.js"))
    plain, packed = get(server.port, f"/{name}"), get(server.port, f"/{name}", GZIP)
    assert gzip.decompress(packed.body) == plain.body == (shell.STATIC / "main.js").read_bytes()
    assert packed.headers["Content-Type"].startswith("text/javascript")
    assert packed.headers["Vary"] == "Accept-Encoding"


def test_a_file_asked_for_by_another_release_is_not_cached(server):
    response = get(server.port, "/assets/000000000000/main.js")
    assert (response.status, response.headers["Cache-Control"]) == (200, "no-cache")


@pytest.mark.parametrize("path", ["/assets/1/../cli.py", "/assets/1/%2e%2e/cli.py", "/autoload.js"])
def test_nothing_else_is_served(server, path):
    assert get(server.port, path).status == 404


def test_other_sites_may_frame_the_page_and_it_sets_no_cookie(server):
    headers = get(server.port, "/").headers
    assert not {"X-Frame-Options", "Content-Security-Policy", "Set-Cookie"} & set(headers)


def test_a_private_server_refuses_other_names(server):
    response = get(server.port, "/", {"Host": "rebound.example"})
    assert response.status == 403
    assert b"--room" in response.body
    assert get(server.port, "/", {"Host": "localhost:8080"}).status == 200


def test_everything_is_under_the_prefix(room):
    assert room.url == f"http://127.0.0.1:{room.port}/maths/pca/"
    for name in ("health", *files_of(get(room.port, "/maths/pca/"))):
        assert get(room.port, f"/maths/pca/{name}").status == 200
    assert get(room.port, "/health").status == 200


@pytest.mark.parametrize("path", ["/", "/maths/pca"])
def test_near_misses_lead_to_the_applet(room, path):
    assert get(room.port, f"{path}?data=ring").headers["Location"] == "/maths/pca/?data=ring"


@pytest.mark.parametrize(
    ("headers", "address"),
    [
        ({}, "http://127.0.0.1:{port}/maths/pca/"),
        ({"Host": "lectern.example:8080"}, "http://lectern.example:8080/maths/pca/"),
        (
            {"X-Forwarded-Host": "uni.example", "X-Forwarded-Proto": "https"},
            "https://uni.example/maths/pca/",
        ),
    ],
)
def test_the_room_page_shows_the_address_and_its_code(room, headers, address):
    address = address.format(port=room.port)
    page = html.unescape(get(room.port, "/maths/pca/room", headers).body.decode())
    assert f">{address}</a>" in page
    assert segno.make_qr(address, error="m").svg_data_uri(scale=10, light="#fff") in page


def test_a_forwarded_name_stays_text(room):
    page = get(room.port, "/maths/pca/room", {"X-Forwarded-Host": "<script>"}).body
    assert b"<script>" not in page


def test_a_closed_room_shows_no_code(server):
    page = get(server.port, "/room").body
    assert b"--room" in page
    assert b"<img" not in page


ROUTING_TABLES = {
    "Linux": """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
        tun0 00000000 0100080A 0003 0 0 50 00000000 0 0 0
        Ethernet 00000000 0138A8C0 0003 0 0 700 00000000 0 0 0
        wlan0 00000000 010200C0 0003 0 0 600 00000000 0 0 0
        docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0""",
    "macOS": """Destination Gateway Flags Netif Expire
        default link#20 UCSg tun0
        default 192.0.2.1 UGScIg wlan0
        127 127.0.0.1 UCS lo""",
    "German Windows": """Netzwerkziel Netzwerkmaske Gateway Schnittstelle Metrik
        0.0.0.0 0.0.0.0 Auf Verbindung 10.8.0.2 5
        0.0.0.0 0.0.0.0 192.0.2.1 192.0.2.7 35
        10.0.56.0 255.255.255.0 Auf Verbindung 10.0.56.1 281
        Ständige Routen:
        0.0.0.0 0.0.0.0 192.0.2.1 Standard""",
}


@pytest.mark.parametrize("system", ROUTING_TABLES)
def test_the_room_is_told_the_default_routes_address_first(monkeypatch, system):
    adapters = {
        "lo": "127.0.0.1",
        "Ethernet": "10.0.56.1",  # a virtual machine's, under an ordinary name
        "tun0": "10.8.0.2",
        "docker0": "172.17.0.1",
        "eth0": "198.51.100.9",  # unplugged
        "eth1": "169.254.3.4",
        "wlan0": "192.0.2.7",
    }
    entries = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in adapters.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in adapters}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)
    monkeypatch.setattr(addresses, "_routing_table", lambda: ROUTING_TABLES[system])
    assert addresses.room_hosts("0.0.0.0") == ["192.0.2.7", "10.0.56.1", "172.17.0.1", "10.8.0.2"]


def test_an_ipv6_address_is_bracketed():
    assert addresses.url(addresses.own_host("::"), 80, "/pca") == "http://[::1]:80/pca/"
