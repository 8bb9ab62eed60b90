"""The students of the hall benchmark: websocket clients, and real browsers among them."""

import asyncio
import re
import time
from itertools import pairwise

from tornado.httpclient import AsyncHTTPClient

from pcasom.datasets import standard
from tests.app.server.client import Client
from tests.browser.driver import ANSWERED, SETTLED

SETS = ("spiral", "horseshoe", "ring", "zigzag", "cross", "tree")
SPIRAL_EXPERIMENT = {"max_nodes": 208, "fvu_percent": 0.01}
SPRAYED = 10  # points for each place on a stroke, with the default brush
FLUSH_SECONDS = 0.25  # how often a page sends a stroke in progress


class Student:
    """`waits` holds the seconds for which each stroke waited, and `lost` the points gone astray."""

    def __init__(self, rng):
        self.rng, self.waits, self.lost, self.errors = rng, [], 0, []

    async def think(self, least=1.0, most=3.0):
        await asyncio.sleep(self.rng.uniform(least, most))

    def place(self):
        return [self.rng.uniform(60, 540), self.rng.uniform(60, 340)]

    async def work(self, until):
        """Load a set, draw three strokes on it, learn, watch the result, and begin again."""
        while time.perf_counter() < until:
            await self.think()
            name = self.rng.choice(SETS)
            expected = len(standard(name))
            await self.load(name)
            for _ in range(3):
                await self.think(0.5, 2)
                expected += await self.draw()
            self.lost += abs(expected - await self.count())
            await self.think()
            await self.learn(self.rng.choice(("PCA", "SOM", "GSOM")))
            await self.think(2, 5)


class SocketStudent(Student):
    async def arrive(self, url):
        """Fetch the page and its files as a browser with an empty cache does, then connect."""
        fetch = AsyncHTTPClient().fetch
        page = (await fetch(url)).body.decode()
        files = iter(set(re.findall(r'(?:src|href)="(assets/[^"]+)"', page)))

        async def download():
            for name in files:
                headers = {"Accept-Encoding": "gzip"}
                await fetch(url + name, headers=headers, decompress_response=False)

        await asyncio.gather(*(download() for _ in range(6)))
        self.client = await Client.visit(url)
        self.errors = self.client.refusals

    async def load(self, name):
        await self.client.do("choose", name="tab", value="std")
        await self.client.do("load_standard", name=name)
        await self.client.do("choose", name="tab", value="data")

    async def draw(self):
        """A drag of one second, in four pieces."""
        name = str(self.rng.random())
        for last in (False, False, False, True):
            await asyncio.gather(self.piece(name, last), asyncio.sleep(FLUSH_SECONDS))
        return 4 * 2 * SPRAYED

    async def piece(self, name, last):
        began = time.perf_counter()
        await self.client.do("stroke", id=name, path=[self.place(), self.place()], last=last)
        self.waits.append(time.perf_counter() - began)

    async def count(self):
        return self.client.kept_points

    async def learn(self, tab):
        await self.client.do("choose", name="tab", value=tab.lower())
        await self.client.do("learn")
        await self.client.until(lambda: not self.client.learning, patience=600)

    async def prepare_spiral(self):
        await self.load("spiral")
        await self.client.do("choose", name="tab", value="gsom")
        await self.client.do("remove_init")
        for name, value in SPIRAL_EXPERIMENT.items():
            await self.client.do("set_option", name=name, value=value)

    async def run_spiral(self):
        """The longest wait for news of progress, and the seconds to the end."""
        client, times = self.client, [time.perf_counter()]
        await client.do("learn")
        times.append(time.perf_counter())
        while client.learning:
            await client.until(lambda seen=client.updates: client.updates > seen, patience=600)
            times.append(time.perf_counter())
        if client.update["films"]["gsom"]["records"] < 1000:
            self.errors.append("The spiral experiment ended early.")
        silence = max(later - earlier for earlier, later in pairwise(times))
        return silence, times[-1] - times[0]

    async def learn_at_the_limits(self):
        """Start a run on 100,000 points and 500 nodes, and leave it going."""
        client = self.client
        await client.do("choose", name="count", value=10_000)
        await client.do("stroke", path=[self.place() for _ in range(10)])
        await client.do("choose", name="tab", value="som")
        await client.do("set_nodes", value=500)
        await client.do("set_option", name="max_steps", value=1000)
        await client.do("learn")


class BrowserStudent(Student):
    def __init__(self, rng, page):
        super().__init__(rng)
        self.page = page
        page.on("pageerror", self._failed)
        page.on("console", lambda message: message.type == "error" and self._failed(message.text))

    def _failed(self, error):
        self.errors.append(str(error))

    async def settle(self, state=SETTLED):
        await self.page.wait_for_function("state => !!document.querySelector(state)", arg=state)

    async def arrive(self, url):
        await self.page.goto(url, wait_until="commit")
        await self.settle()

    async def press(self, role, name):
        await self.page.get_by_role(role, name=name, exact=True).click()
        await self.settle()

    async def load(self, name):
        await self.press("tab", "Std. data")
        await self.press("button", name.capitalize())
        await self.press("tab", "Data set")

    async def draw(self):
        box, (x, y) = await self.page.locator("#desk").bounding_box(), self.place()
        began = time.perf_counter()
        await self.page.mouse.click(box["x"] + x, box["y"] + y)
        await self.settle(ANSWERED)
        self.waits.append(time.perf_counter() - began)
        return SPRAYED

    async def count(self):
        return int(re.sub(r"\D", "", await self.page.locator("#count").inner_text()))

    async def learn(self, tab):
        await self.press("tab", tab)
        await self.press("button", "Learn")
