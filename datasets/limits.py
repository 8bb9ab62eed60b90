"""The size of the desk, and how much data the applet takes."""

DESK_WIDTH = 607
DESK_HEIGHT = 400
#: The brush has the first COLOURS of the palette, and a table's classes may use all of it.
COLOURS = 6
CLASS_COLOURS = 20
MAX_POINTS = 100_000
MAX_VARIABLES = 1_000
MAX_VALUES = 1_000_000

MAX_FILE_BYTES = 10 * 2**20
MAX_COLUMNS = 1_000
# A full text file of one-digit cells stays below this; only padding and workbooks can pass it.
MAX_CELLS = 6_000_000
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_TEXT_LENGTH = 200
