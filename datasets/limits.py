"""The size of the desk, and how much data the applet takes."""

DESK_WIDTH = 607
DESK_HEIGHT = 400
#: The brush has the first COLOURS of the palette, and a table's classes may use all of it.
COLOURS = 6
CLASS_COLOURS = 20
MAX_POINTS = 100_000
MAX_VARIABLES = 1_000
MAX_VALUES = 1_000_000

# A file may hold more than the desk, which then takes a sample. A million values with all
# their digits are 25 MB, and the 10,000 test images of MNIST are 7,850,000 cells.
MAX_FILE_BYTES = 32 * 2**20
MAX_LINES = 3_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 10_000_000
MAX_SHEET_CELLS = 6_000_000
MAX_UNPACKED_BYTES = 64 * 2**20
MAX_TEXT_LENGTH = 200
