"""A live class on `pcasom --workers 2`, over loopback: python -m tests.benchmarks.hall_class

Each student adds a point every two seconds, while the lecturer's PCA and SOM follow the cloud.
"""

import argparse
import asyncio
import random
import tempfile
import time
from pathlib import Path

import numpy as np

from pcasom.app.classroom import codes
from pcasom.app.visit.wire import SUBPIXELS
from tests.app.server.client import Client
from tests.benchmarks.timing import finish, print_table
from tests.browser.classes import own_folder
from tests.browser.servers import Server

EVERY_SECONDS = 2
JOINING_A_SECOND = 30


async def everyone_hears(students, text):
    """The seconds until the last of them shows it."""
    began = time.perf_counter()
    for student in students:
        await student.until(lambda page=student: text in "".join(page.regions.values()))
    return time.perf_counter() - began


async def lecture(url, size, points_each):
    code = codes.new_code()
    lecturer = await Client.visit(url, hello={"class": {"leads": ticket(code)}})
    await lecturer.do("set_allowance", value=points_each)
    await lecturer.do("add_random")
    for tab in ("pca", "som"):
        await lecturer.do("choose", name="tab", value=tab)
        await lecturer.do("learn")

    async def join(number):
        await asyncio.sleep(number / JOINING_A_SECOND)
        return await Client.visit(url, hello={"class": {"code": code, "seat": str(number)}})

    students = await asyncio.gather(*map(join, range(size)))
    sent, waits = {}, []

    async def draw(number, student):
        """No two clicks are at one place, so a place on the desk names its click."""
        await asyncio.sleep(random.uniform(0, EVERY_SECONDS))
        for click in range(points_each):
            place = (2 * number % 601, (37 * number + 13 * click) % 400)
            sent[place] = time.perf_counter()
            student.post("stroke", activity=None, id=str(click), path=[place], tap=True)
            await asyncio.sleep(EVERY_SECONDS)

    async def watch():
        while True:
            await lecturer.until(lambda seen=lecturer.updates: lecturer.updates > seen)
            rows = np.frombuffer(lecturer.drawn, "<i2").reshape(-1, 3)
            now, places = time.perf_counter(), (rows[:, :2] / SUBPIXELS).tolist()
            waits.extend(now - sent.pop(key) for key in map(tuple, places) if key in sent)

    watching = asyncio.create_task(watch())
    await asyncio.gather(*(draw(*each) for each in enumerate(students)))
    watching.cancel()
    astray = len(sent) + abs(lecturer.kept_points - 10 - size * points_each)

    await lecturer.do("ask_class", question="Steep?", choices="Yes\nNo")
    asked = await everyone_hears(students, "Steep?")
    for student in students:
        student.post("vote", activity=2, value="Yes")
    voted = await everyone_hears([lecturer], f"<b>{size:,}</b> of {size:,} have answered")
    await lecturer.do("send_scene")
    scene = await everyone_hears(students, "This is the lecturer")
    refusals = sum(len(page.refusals) for page in (lecturer, *students))
    return waits, astray + refusals, (asked, voted, scene)


def ticket(code):
    return {"code": code, "key": codes.new_key(), "opening": True}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=300)
    parser.add_argument("--points", type=int, default=10)
    size = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server("--workers", 2, env=own_folder(Path(folder))) as server,
    ):
        waits, lost, seconds = asyncio.run(lecture(server.url, size.students, size.points))
    median, slow = np.percentile(waits, [50, 95])
    labels = ("a question is on every phone", "all votes are counted", "a scene is on every phone")
    print_table(
        [f"{size.students} students", "measured"],
        [
            [f"median of {len(waits):,} points, to the lecturer's desk", f"{median:.2f} s"],
            ["95% of them", f"{slow:.2f} s"],
            ["lost, doubled or refused", lost],
            *([label, f"{each:.2f} s"] for label, each in zip(labels, seconds, strict=True)),
        ],
    )
    print(*server.output[1:20], sep="", end="")
    finish("95% within 1 s, and none lost", slow <= 1 and lost == 0)


if __name__ == "__main__":
    main()
