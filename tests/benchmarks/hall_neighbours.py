"""What heavy visitors do to a light one, in one process: python -m tests.benchmarks.hall_neighbours

The heavy visitors have a process of their own, so that packing their files delays no stroke.
"""

import asyncio
import base64
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import psutil

from tests.app.server.client import LONG_RUN, Client
from tests.benchmarks.timing import finish, print_table
from tests.browser.servers import Server

LIMIT_MS = 300
BUDGET_MB = 500


def table(rows, columns):
    numbers = np.random.default_rng(0).normal(size=(rows, columns))
    lines = (",".join(f"{number:.12f}" for number in row) for row in numbers.tolist())
    return base64.b64encode("\n".join(lines).encode()).decode()


async def export_history(url):
    client = await Client.visit(url, LONG_RUN)
    await client.do("learn")
    await client.until(lambda: not client.learning)
    await client.do("save_history")
    return client.refusals


async def import_three(url):
    content = table(97_000, 6)  # 9 MB

    async def bring():
        client = await Client.visit(url)
        await client.do("bring_file", name="large.csv", content=content)
        await client.do("use_table")
        return client.refusals

    return [each for found in await asyncio.gather(bring(), bring(), bring()) for each in found]


async def both(url):
    history, imports = await asyncio.gather(export_history(url), import_three(url))
    return history + imports


def run(work, url):
    return asyncio.run(work(url))


async def light_waits(url, heavy):
    """Milliseconds for each stroke, and each import of 150 rows, until the heavy work ends."""
    client, content, waits = await Client.visit(url), table(150, 4), ([], [])
    while not heavy.done():
        for kind, verb, arguments in [
            *[(0, "stroke", {"path": [[100, 100]]})] * 3,
            (1, "bring_file", {"name": "small.csv", "content": content}),
        ]:
            began = time.perf_counter()
            await client.do(verb, **arguments)
            waits[kind].append(1000 * (time.perf_counter() - began))
            await asyncio.sleep(0.05)
        await client.do("open_dialog", name="")
        await client.do("undo")
    assert client.refusals == heavy.result() == [], client.refusals[:1] + heavy.result()
    return waits


async def crowd(server):
    """Forty visitors ask for 100,000 points each."""
    clients = [await Client.visit(server.url) for _ in range(40)]
    for client in clients:
        await client.do("choose", name="count", value=10_000)
        for _ in range(10):
            await client.do("stroke", path=[[300, 200]])
    megabytes = psutil.Process(server.process.pid).memory_info().rss / 1e6
    return sum(client.kept_points == 100_000 for client in clients), megabytes


def main():
    rows, longest = [], 0
    with Server() as server, ProcessPoolExecutor(1, get_context("spawn")) as elsewhere:
        for name, work in {
            "a long GSOM, then its History": export_history,
            "three 9 MB imports": import_three,
            "both": both,
        }.items():
            waits = asyncio.run(light_waits(server.url, elsewhere.submit(run, work, server.url)))
            rows.append([name, *(f"{np.median(each):.0f}, {max(each):.0f}" for each in waits)])
            longest = max(longest, *map(max, waits))
    print_table(["Others do", "a stroke: median, longest (ms)", "150 rows (ms)"], rows)
    with Server("--memory", BUDGET_MB) as server:
        served, megabytes = asyncio.run(crowd(server))
    print(f"\nWith --memory {BUDGET_MB}, {served} of 40 get 100,000 points, in {megabytes:.0f} MB.")
    finish(f"under {LIMIT_MS} ms", longest < LIMIT_MS)


if __name__ == "__main__":
    main()
