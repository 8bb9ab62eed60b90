"""A page without a browser: a real websocket that speaks as the applet's scripts do."""

import asyncio
import json

from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

from tests.app.helpers import unpacked

PATIENCE_SECONDS = 120
PIECE = 2**19
#: A query whose Learn takes seconds.
LONG_RUN = "data=spiral&method=gsom&max_nodes=500&fvu_percent=0.001"
ROW_BYTES = 17  # two doubles and a colour, in the copy of the points that a page keeps


def encoded(value):
    if isinstance(value, dict) and set(value) != {"id"}:
        return {"type": "map", "entries": [[key, encoded(each)] for key, each in value.items()]}
    return [encoded(each) for each in value] if isinstance(value, list) else value


def frames(kind, content):
    return [json.dumps({"msgid": "1", "msgtype": kind}), "{}", json.dumps(content)]


def mail(data, model):
    """The frames of a message, in as many pieces as static/wire.js would cut it into."""
    text = json.dumps(data)
    *first, last = (text[at : at + PIECE] for at in range(0, len(text), PIECE))
    pieces = [*(f"+{piece}" for piece in first), "=" * bool(first) + last]
    return [frame for piece in pieces for frame in _carrying(piece, model)]


def _carrying(text, model):
    values = encoded({"model": {"id": model}, "data": text})
    event = {"type": "event", "name": "data_event", "values": values}
    sent = {"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}
    return frames("PATCH-DOC", {"events": [sent]})


async def open_socket(url, headers=None):
    request = HTTPRequest(
        url.replace("http", "ws", 1) + "ws",
        headers=headers,
        connect_timeout=PATIENCE_SECONDS,
        request_timeout=PATIENCE_SECONDS,
    )
    return await websocket_connect(
        request,
        subprotocols=["bokeh", "token"],
        compression_options={"compression_level": 1},
        max_message_size=2**28,
    )


class Client:
    """`regions` holds the page's HTML, `update` the latest update, and `updates` counts them."""

    def __init__(self, socket, document):
        self.socket, self.document, self.regions, self.update = socket, document, {}, None
        self.number = self.updates = self.pongs = self.kept_points = 0
        self.refusals, self.closed, self.drawn = [], False, b""
        self._news = asyncio.Condition()
        self._listener = asyncio.create_task(self._listen())

    @classmethod
    async def visit(cls, url, query="", headers=None, hello=None):
        """Returns once the page would show the applet."""
        socket = await open_socket(url, headers)
        socket.protocol.set_nodelay(True)
        await _read(socket)
        for frame in frames("PULL-DOC-REQ", {}):
            socket.write_message(frame)
        client = cls(socket, await _read(socket))
        client.say({"hello": 1, "address": url, "query": query, "fragment": "", **(hello or {})})
        await client.until(lambda: client.update)
        return client

    def send(self, parts):
        for frame in parts:
            self.socket.write_message(frame, binary=isinstance(frame, bytes))

    def say(self, data):
        self.send(mail(data, self.document["doc"]["roots"][0]["id"]))

    def post(self, verb, **arguments):
        self.number += 1
        self.say({"number": self.number, "do": verb, "args": arguments})
        return self.number

    async def do(self, verb, **arguments):
        await self.acknowledged(self.post(verb, **arguments))

    async def acknowledged(self, number):
        await self.until(lambda: self.update["ack"] >= number)

    @property
    def learning(self):
        return self.update["mode"]["learning"]

    async def until(self, condition, patience=PATIENCE_SECONDS):
        async with asyncio.timeout(patience), self._news:
            await self._news.wait_for(lambda: condition() or self.closed)
        if not condition():
            raise ConnectionError(f"The socket closed with code {self.socket.close_code}.")

    async def close(self):
        self.socket.close()
        await self.until(lambda: self.closed)

    async def _listen(self):
        while not self.closed:
            content = await _read(self.socket)
            self.closed = content is None
            for event in (content or {}).get("events", []):
                self._note(event)
            async with self._news:
                self._news.notify_all()

    def _note(self, event):
        data = dict(event["msg_data"]["values"]["entries"])["data"]
        if data == "pong":
            self.pongs += 1
            return
        reply = dict(data["entries"])
        if "coming" in reply:
            return
        self.update, block = unpacked(reply)
        if points := self.update.get("points"):
            old, splice = self.drawn, points["rows"]
            middle = block[splice["middle"]["offset"] :][: splice["middle"]["length"]]
            self.drawn = old[: splice["head"]] + middle + old[len(old) - splice["tail"] :]
        self.updates += 1
        self.regions |= self.update["regions"]
        if "refusal" in self.update["regions"].get("status", ""):
            self.refusals.append(self.regions["status"])
        if splice := self.update.get("keptPoints"):
            kept = splice["head"] + splice["middle"]["length"] + splice["tail"]
            self.kept_points = kept // ROW_BYTES


async def _read(socket):
    """The next message's content, or None once the socket has closed."""
    parts, wanted = [], 3
    while len(parts) < wanted:
        parts.append(await socket.read_message())
        if parts[-1] is None:
            return None
        wanted = 3 + 2 * json.loads(parts[0]).get("num_buffers", 0)
    blocks = {json.loads(parts[at])["id"]: parts[at + 1] for at in range(3, wanted, 2)}

    def filled(value):
        return blocks[value["data"]["id"]] if value.get("type") == "bytes" else value

    return json.loads(parts[2], object_hook=filled)
