"""Pages in a class, with no browser. They keep what static/classroom.js keeps."""

from itertools import count

from pcasom.app.classroom import ClassVisit
from pcasom.app.classroom.class_visit import NEWS
from pcasom.app.lessons import Library
from tests.app.helpers import FakePage, text_of

_names = count()


class Page(FakePage):
    def __init__(self, asked=None, **kept):
        self.asked = asked or {}
        super().__init__(**kept)

    def send(self, message, finish=True):
        if "hello" in message:
            self.visit = ClassVisit(Library.load())
            message = {**message, "class": self.asked}
        super().send(message, finish)

    def reconnected(self):
        return Page(self.asked | self.update["class"], kept=self.kept, undo=self.undo)

    def hear(self):
        """As when the bell rings."""
        self.send(NEWS)
        return self

    def tap(self, *places, name=None):
        for place in places:
            self.act("class_stroke", path=[place], id=name or str(next(_names)), tap=True)
        return self

    def lay(self, start, *path):
        name, activity = str(next(_names)), self.hear().update["mode"]["classStroke"]["activity"]
        for previous, place in zip([start, *path], path, strict=False):
            self.act("class_stroke", activity=activity, id=name, previous=previous, path=[place])
        return self

    def vote(self, value):
        return self.act("vote", activity=self.hear().state.part.orders.activity, value=value)

    @property
    def card(self):
        return text_of(self.hear().state, "classroom")

    @property
    def desk(self):
        return sorted(self.hear().state.scene.data.points.round(2).tolist())

    @property
    def refusal(self):
        notice = self.state.notice
        return notice.text if notice and notice.refusal else None

    def student(self, seat=None):
        return Page({"code": self.state.ticket.code, "seat": seat or f"seat {next(_names)}"})


def lecturer_of(page):
    return page.act("start_class").reconnected()
