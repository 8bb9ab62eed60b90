"""Who may open the websocket, and what one page can do to the others."""

import asyncio
import base64
import json

import pytest
from tornado.httpclient import HTTPClientError

from pcasom.app.server.messages import LARGEST_MESSAGE
from pcasom.datasets import MAX_FILE_BYTES
from tests.app.server.client import Client, frames, mail, open_socket

HOST, FORWARDED = "Host", "X-Forwarded-Host"


async def status_of(url, headers):
    try:
        (await open_socket(url, headers)).close()
    except HTTPClientError as refusal:
        return refusal.code
    return 101


@pytest.mark.parametrize(
    ("origin", "headers", "status"),
    [
        ("http://localhost:8080", {HOST: "localhost:8080"}, 101),  # a remapped port
        ("http://[::1]:8080", {HOST: "[::1]:8080"}, 101),
        ("https://uni.example", {FORWARDED: "uni.example"}, 101),
        ("https://uni.example", {FORWARDED: "UNI.example:443, inner.example"}, 101),
        ("https://uni.example", {HOST: "uni.example", "X-Forwarded-For": "192.0.2.1"}, 101),
        ("http://foreign.example", {}, 403),
        ("http://localhost:8081", {HOST: "localhost:8080"}, 403),
        ("https://uni.example.foreign.example", {FORWARDED: "uni.example"}, 403),
        ("https://uni.example:8443", {FORWARDED: "uni.example"}, 403),
        ("http://rebound.example", {HOST: "rebound.example"}, 403),
        ("null", {}, 403),
        ("http://localhost:x", {}, 403),
    ],
)
def test_only_the_applets_own_page_may_connect(server, origin, headers, status):
    assert asyncio.run(status_of(server.url, {"Origin": origin, **headers})) == status


def test_sockets_with_one_token_share_nothing(server):
    async def scenario():
        first = await Client.visit(server.url)
        await first.do("stroke", path=[[100, 100]])
        second = await Client.visit(server.url)
        await second.do("stroke", path=[[100, 100], [200, 200]])
        return first, second

    first, second = asyncio.run(scenario())
    assert (first.kept_points, second.kept_points) == (10, 20)


def test_the_largest_file_passes(server):
    rows = b"x,y\n1,2\n3,5\n4,4\n"
    content = base64.b64encode(rows.ljust(MAX_FILE_BYTES, b"\n")).decode()

    async def scenario():
        client = await Client.visit(server.url)
        await client.do("bring_file", name="large.csv", content=content)
        await client.do("use_table")
        return client.kept_points

    assert asyncio.run(scenario()) == 3


HEADER = frames("PATCH-DOC", {})[:2]
MODEL = json.dumps({"type": "object", "name": "Div", "id": "p9"})
BROKEN = {
    "not JSON": ["{", "{", "{"],
    "binary": [b"\0\1"],
    "no events": frames("PATCH-DOC", {}),
    "a document of its own": frames("PUSH-DOC", {"doc": {}}),
    "a model of its own": [*HEADER, mail(7, "p1")[2].replace("7", MODEL)],
    "a second pull": frames("PULL-DOC-REQ", {}),
    "a long header": [" " * 100_000],
    "deep": [*HEADER, "[" * 100_000],
    "many numbers": [*HEADER, json.dumps([0] * 3_000_000)],
    "many texts": [*HEADER, json.dumps([""] * 3_000_000)],
    "an endless text": [*HEADER, '"' + '\\"' * 1_000_000],
    "oversized": [*HEADER, " " * (LARGEST_MESSAGE + 1)],
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_broken_message_closes_only_its_own_socket(server, kind):
    async def scenario():
        bystander, sender = await Client.visit(server.url), await Client.visit(server.url)
        await bystander.do("stroke", path=[[100, 100]])
        sender.send(BROKEN[kind])
        await sender.until(lambda: sender.closed)
        await bystander.do("stroke", path=[[200, 200]])
        return bystander.kept_points

    assert asyncio.run(scenario()) == 20
    assert not any("Traceback" in line for line in server.output)


def test_nonsense_in_a_sound_message_is_passed_over(server):
    change = {"kind": "ModelChanged", "model": {"id": "p1"}, "attr": "esm", "new": "x"}

    async def scenario():
        client = await Client.visit(server.url)
        client.send(frames("PATCH-DOC", {"events": [change]}))
        for data in (None, 7, [], {}, {"number": "1"}, "ping"):
            client.say(data)
        await client.do("stroke", path=[[100, 100]])
        return client.kept_points, client.pongs

    assert asyncio.run(scenario()) == (10, 1)


def test_the_document_names_no_file_on_another_host(server):
    async def scenario():
        return (await Client.visit(server.url)).document

    assert "http" not in json.dumps(asyncio.run(scenario()))
