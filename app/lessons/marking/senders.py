"""Who sent a file, as the name that Moodle or Canvas gave it tells."""

import re
from dataclasses import dataclass

#: Ada Lovelace_1815_assignsubmission_file/hand-in.json, or with _ in place of the folder.
MOODLE = re.compile(r"(?:^|/)([^/]+)_(\d+)_assignsubmission_")
#: lovelaceada_1815_52_hand-in.json, lovelaceada_LATE_1815_text.html or …_1815_link.html.
CANVAS = re.compile(r"(?:^|/)([^/_\s]+)_(?:LATE_|late_)?(\d+)_(?:\d+_|text\.html|link\.html)[^/]*$")
LONGEST_LABEL = 200


@dataclass(frozen=True)
class Sender:
    #: The file, or the line of a list.
    source: str
    #: As the course site or the list has it, or "".
    name: str = ""
    #: The course site's number for the student, or "".
    number: str = ""

    @property
    def label(self) -> str:
        return self.source if self.name in self.source else f"{self.source} ({self.name})"

    @classmethod
    def of_file(cls, path: str) -> "Sender":
        path = path.replace("\\", "/")[-LONGEST_LABEL:]
        found = MOODLE.search(path) or CANVAS.search(path)
        return cls(path, found[1], found[2]) if found else cls(path)
