"""A class over real sockets, on a server with two workers."""

import asyncio

import pytest

from tests.app.server.client import Client
from tests.browser.classes import own_folder
from tests.browser.servers import Server

CODE = "K7M2QX9FTB"


@pytest.mark.slow
def test_a_flooding_page_gets_its_share_and_costs_nobody_theirs(tmp_path):
    def tap(page, name):
        return page.post("stroke", activity=None, id=str(name), path=[[9, 9]], tap=True)

    async def scenario(url):
        ticket = {"code": CODE, "key": "key", "opening": True}
        lecturer = await Client.visit(url, hello={"class": {"leads": ticket}})
        flooder, *others = await asyncio.gather(
            *(Client.visit(url, hello={"class": {"code": CODE, "seat": str(n)}}) for n in range(21))
        )
        for name in range(1000):
            tap(flooder, name)
            flooder.post("give_name", value=str(name))
        for page in others:
            await page.acknowledged(tap(page, "only"))
        await lecturer.until(lambda: lecturer.kept_points >= 25)
        await lecturer.do("pause_class", value=True)
        return lecturer.kept_points, [page.refusals for page in others]

    with Server("--workers", 2, env=own_folder(tmp_path)) as server:
        assert asyncio.run(scenario(server.url)) == (25, [[]] * 20)
    assert len(server.output) == 1
