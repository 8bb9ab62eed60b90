"""A lecture hall on `pcasom --workers 2`, over loopback: python -m tests.benchmarks.hall

The clients and browsers run on the same cores as the server, so the figures are pessimistic.
Memory is the proportional set size, which needs Linux.
"""

import argparse
import asyncio
import os
import random
import shutil
import sys
import time

import numpy as np
import psutil
from playwright.async_api import async_playwright
from tornado.httpclient import AsyncHTTPClient

from tests.app.helpers import SPIRAL
from tests.app.server.client import Client
from tests.benchmarks.hall_students import BrowserStudent, SocketStudent
from tests.benchmarks.timing import machine, print_table
from tests.browser.conftest import SWITCHES
from tests.browser.faulty_line import FaultyLine
from tests.browser.servers import Server

ARRIVALS_A_SECOND = 20
#: By then, Panel has collected the sessions of those who left.
SWEEP_SECONDS = 8
TRANSFERRED = """() => [...performance.getEntriesByType("navigation"),
    ...performance.getEntriesByType("resource")].reduce((sum, e) => sum + e.transferSize, 0)"""


class Hall:
    def __init__(self, server, browser, size):
        self.url, self.browser, self.size = server.url, browser, size
        parent = psutil.Process(server.process.pid)
        self.processes = [parent, *parent.children()]
        self.rows = []

    def cpu(self):
        return sum(sum(process.cpu_times()[:2]) for process in self.processes)

    def memory(self):
        return sum(process.memory_full_info().pss for process in self.processes) / 1e6

    def note(self, what, figure, unit, most=None):
        verdict = "" if most is None else "met" if figure <= most else "MISSED"
        target = "" if most is None else f"at most {most:g} {unit}".strip()
        self.rows.append(
            (what, f"{figure:,.{2 * (0 < abs(figure) < 100)}f} {unit}", target, verdict)
        )

    def note_strokes(self, when, students, most=250):
        waits = [1000 * wait for student in students for wait in student.waits]
        self.note(f"{when}: median of {len(waits):,} strokes", np.median(waits), "ms")
        self.note(f"{when}: 95% of strokes", np.percentile(waits, 95), "ms", most)

    async def browser_student(self, seed):
        page = await (await self.browser.new_context()).new_page()
        page.set_default_timeout(120_000)
        return BrowserStudent(random.Random(seed), page)

    async def first_load(self):
        student = await self.browser_student(0)
        for load, megabytes in (("First load", 1.2), ("Second load", 0.02)):
            await student.page.goto("about:blank")
            self.note(f"{load}: drawable", await timed(student.arrive(self.url)), "s", 1.5)
            sent = await student.page.evaluate(TRANSFERRED) / 1e6
            self.note(f"{load}: on the wire", sent, "MB", megabytes)
        await student.page.context.close()
        await self.slow_line("the example", "", "[data-do=play_example]")
        await self.slow_line("the spiral experiment", f"?{SPIRAL}", "[data-do=learn]")

    async def slow_line(self, what, query, button):
        student = await self.browser_student(0)
        with FaultyLine(self.url) as line:
            await student.arrive(line.url + query)
            line.rate, began = 50_000, time.perf_counter()
            await student.page.locator(button).click()
            await student.settle("#applet[data-playing]")
            self.note(f"At 50 kB/s: {what} plays after", time.perf_counter() - began, "s", 10)
            await student.page.context.close()

    async def lecture(self):
        await self.with_students(self.size.students, self.drawing)

    async def crowd(self):
        await self.with_students(2 * self.size.students, self.drawing)

    async def experiment(self):
        await self.with_students(50, self.spiral)

    async def with_students(self, count, work):
        sockets = [SocketStudent(random.Random(seed)) for seed in range(count - self.size.browsers)]
        browsers = [await self.browser_student(-seed) for seed in range(self.size.browsers)]
        everyone = sockets + browsers
        await self.arrivals(everyone)
        await work(sockets, browsers)
        errors = [error for student in everyone for error in student.errors]
        self.note("Errors in any page", len(errors), "", 0)
        print(*set(errors), sep="\n", file=sys.stderr)
        for student in browsers:
            await student.page.context.close()
        for student in sockets:
            await student.client.close()

    async def arrivals(self, students):
        async def arrive(student):
            await student.think(0, len(students) / ARRIVALS_A_SECOND)
            return await timed(student.arrive(self.url))

        cpu, memory = self.cpu(), self.memory()
        waits = await asyncio.gather(*map(arrive, students))
        self.note(f"{len(waits)} arrivals: median", np.median(waits), "s")
        self.note("Arrivals: 95% have the applet", np.percentile(waits, 95), "s", 2)
        self.note("A new visitor: CPU", 1000 * (self.cpu() - cpu) / len(waits), "ms", 150)
        self.note("A new visitor: memory", (self.memory() - memory) / len(waits), "MB", 2)

    async def drawing(self, sockets, browsers):
        students = sockets + browsers
        cpu, until = self.cpu(), time.perf_counter() + self.size.seconds
        seconds = await timed(asyncio.gather(*(student.work(until) for student in students)))
        self.note_strokes("Drawing and learning", students, 150 if len(students) <= 150 else 250)
        self.note("Drawing and learning: lost points", sum(s.lost for s in students), "", 0)
        share = 100 * (self.cpu() - cpu) / seconds / len(students)
        self.note("Drawing and learning: CPU a student", share, "% of a core")
        busiest = max(map(sum, (process.cpu_times()[:2] for process in self.processes)))
        self.note(
            "Drawing and learning: the busier worker's share", 100 * busiest / self.cpu(), "%"
        )
        self.note("Drawing and learning: the server's memory", self.memory(), "MB")

    async def spiral(self, sockets, browsers):
        """One more visitor learns at the limits meanwhile, and a few more draw."""
        greedy, *drawers = others = [SocketStudent(random.Random(seed)) for seed in range(5)]
        for student in others:
            await student.arrive(self.url)
        for student in browsers:
            student.waits.clear()
        await asyncio.gather(*(student.prepare_spiral() for student in sockets))
        await greedy.learn_at_the_limits()
        runs = asyncio.gather(*(student.run_spiral() for student in sockets))

        async def draw(student):
            await student.load("ring")
            while not runs.done():
                await student.draw()
                await student.think()

        await asyncio.gather(*map(draw, drawers + browsers))
        silences, ends = zip(*runs.result(), strict=True)
        self.note("All run the spiral: longest wait for progress", max(silences), "s", 5)
        self.note("All run the spiral: first to finish", min(ends), "s")
        self.note("All run the spiral: last to finish", max(ends), "s")
        self.note_strokes("All run the spiral", drawers + browsers)
        self.note("All run the spiral: the server's memory", self.memory(), "MB")
        for student in others:
            sockets[0].errors += student.errors
            await student.client.close()

    async def turnover(self):
        """Visitors come twenty at a time, learn, and go. The first fifth warm the server up."""

        async def visit():
            client = await Client.visit(self.url, "data=horseshoe&method=som")
            await client.do("learn")
            await client.close()

        async def memory_after(visitors):
            for _ in range(visitors // 20):
                await asyncio.gather(*(visit() for _ in range(20)))
            await asyncio.sleep(SWEEP_SECONDS)
            return self.memory()

        before = await memory_after(self.size.visitors // 5)
        growth = await memory_after(self.size.visitors) - before
        self.note(f"Memory gained over {self.size.visitors:,} visitors", growth, "MB", 10)


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def measure(size):
    AsyncHTTPClient.configure(None, max_clients=12 * size.students)
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=program, args=SWITCHES)
        for part in size.parts:
            with Server("--workers", 2) as server:
                hall = Hall(server, browser, size)
                hall.note(f"The idle server, before {part}", hall.memory(), "MB")
                await getattr(hall, part.replace("-", "_"))()
            hall.note("Lines in the server's log", len(server.output[1:]), "", 0)
            print(*server.output[1:20], sep="", end="", file=sys.stderr)
            yield hall.rows


async def main():
    parts = ["first-load", "lecture", "crowd", "experiment", "turnover"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    for name, usual in {"students": 150, "browsers": 1, "seconds": 20, "visitors": 1000}.items():
        parser.add_argument(f"--{name}", type=int, default=usual)
    rows = [row async for rows in measure(parser.parse_args()) for row in rows]
    print_table(("Figure", "Measured", "Target", ""), rows)
    print(f"\n{os.cpu_count()} cores; {machine()}.")
    return any(row[-1] == "MISSED" for row in rows)


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
