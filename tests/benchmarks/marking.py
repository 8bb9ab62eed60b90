"""300 hand-ins, from the dropped file to the table. The target is 5 s.

Each has every built-in lesson, two attempts at one, and a drawn desk of its own.
"""

import base64
import io
import sys
import time
import zipfile
from dataclasses import replace

import numpy as np

from pcasom.app.lessons import LessonState, Library
from pcasom.app.lessons.actions.handing_in import hand_in_document
from pcasom.app.state import do, links
from pcasom.app.state.progress import Attempt, Progress, Response
from pcasom.app.visit import Visit

STUDENTS, TARGET_SECONDS = 300, 5


def attempt(lesson, number, rng):
    def response(step):
        choice = step.choices[rng.randint(len(step.choices))] if step.choices else None
        return Response(
            question=step.question.source,
            answer=choice.text.source if choice else "",
            right=bool(choice and choice.right),
            hints=rng.randint(2),
            done=True,
            figures={check.condition.reading.name: rng.rand() for check in step.checks},
            note=" ".join(rng.choice(lesson.summary.source.split(), 40)) if step.prompt else "",
        )

    return Attempt(number, {step.title: response(step) for step in lesson.steps})


def hand_in(number):
    rng, state = np.random.RandomState(number), LessonState(Library.load(), seed=number)
    do(state, "choose", name="count", value=400)
    do(state, "add_random")
    lessons = {
        name: Progress(
            lesson.title, "", tuple(attempt(lesson, n, rng) for n in (1, 2)[: 1 + (k == 0)])
        )
        for k, (name, lesson) in enumerate(state.library.lessons.items())
    }
    state.course = replace(state.course, lessons=lessons, student=f"s{number:04}")
    return hand_in_document(state)


def drops(documents):
    """The same hand-ins in each of the three ways, as files by name."""
    files = {f"hand-in-{n}.json": links.to_text(d).encode() for n, d in enumerate(documents)}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for n, (name, content) in enumerate(files.items()):
            archive.writestr(f"Student {n}_{n}_assignsubmission_file/{name}", content)
    listed = "\n".join(f"https://example.org/#{links.to_fragment(d)}" for d in documents)
    return {
        "files": files,
        "Moodle's zip": {"course.zip": packed.getvalue()},
        "list of links": {"links.txt": listed.encode()},
    }


def timed(visit, number, verb, **arguments):
    began = time.perf_counter()
    visit.post({"number": number, "do": verb, "args": arguments})
    while visit.has_work:
        visit.turn()
    return time.perf_counter() - began


def main():
    slowest = 0
    for way, files in drops([hand_in(number) for number in range(STUDENTS)]).items():
        visit = Visit(Library.load())
        visit.post({"hello": 1, "dialog": "marking"})
        visit.turn()
        entries = [{"name": n, "content": base64.b64encode(c).decode()} for n, c in files.items()]
        table = timed(visit, 1, "bring_hand_ins", files=entries)
        assert len(visit.state.pile.rows) == STUDENTS
        answers = timed(visit, 2, "turn_marking_page", page="answers")
        book = timed(visit, 3, "save_marking", what="marks")
        desk = timed(visit, 4, "show_hand_in", row=7)
        size = sum(map(len, files.values())) / 1e6
        print(
            f"{way:14} {size:5.1f} MB: table {table:.2f} s, side by side {answers:.2f} s, "
            f"gradebook {book:.2f} s, a desk {desk:.2f} s"
        )
        slowest = max(slowest, table)
    return int(slowest > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
