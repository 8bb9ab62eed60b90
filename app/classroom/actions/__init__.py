"""What the lecturer and the students can do. Importing this registers it."""

from . import leading, setting, taking_part

__all__ = ["leading", "setting", "taking_part"]
