"""One page's conversation with its state, and what the browser keeps of it."""

from . import pictures
from .visit import Visit
from .wire import Reply

__all__ = ["Reply", "Visit", "pictures"]
