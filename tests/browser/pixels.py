"""What the plot's canvases really show."""

import base64
import io
import time

import numpy as np
from PIL import Image, ImageColor

from pcasom.app.display.marks import PALETTE
from pcasom.app.families import FAMILIES
from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH
from tests.browser.driver import PATIENCE_MS

GREY = PALETTE["Grey"]
BLUE, RED, GREEN, PURPLE = (FAMILIES[key].look.colour for key in ("pca", "som", "gsom", "neural"))
FAINTEST = 25  # of 255
SAME_COLOUR = 14

FLATTEN = """async (canvases, element) => {
  await new Promise(requestAnimationFrame)
  const desk = element.getBoundingClientRect()
  const dots = (length) => Math.round(length * devicePixelRatio)
  const flat = document.createElement("canvas")
  Object.assign(flat, {width: dots(desk.width), height: dots(desk.height)})
  for (const canvas of canvases) {
    const {x, y, width, height} = canvas.getBoundingClientRect()
    const place = [x - desk.x, y - desk.y, width, height].map(dots)
    flat.getContext("2d").drawImage(canvas, ...place)
  }
  return flat.toDataURL().split(",")[1]
}"""


def marks(png, colour=None, with_key=False):
    """The desk coordinates of a picture's pixels of one colour, or of any."""
    rgba = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"), int)
    chosen = rgba[..., 3] >= FAINTEST
    if colour:
        chosen &= np.abs(rgba[..., :3] - ImageColor.getrgb(colour)).max(axis=2) <= SAME_COLOUR
    rows, columns = np.nonzero(chosen)
    height, width = chosen.shape
    if with_key:  # an exported picture goes on below the desk
        height = width * DESK_HEIGHT / DESK_WIDTH
    shares = np.column_stack([(columns + 0.5) / width, 1 - (rows + 0.5) / height])
    return shares * (DESK_WIDTH, DESK_HEIGHT)


def painted(applet, colour=None, canvases="#plot canvas"):
    layers = applet.locator(canvases)
    layers.first.wait_for(state="attached")
    flat = layers.evaluate_all(FLATTEN, applet.desk.element_handle())
    return marks(base64.b64decode(flat), colour)


def near(pixels, places, reach=2.5):
    """For each place, whether one of the pixels is within reach."""
    return np.array([(np.hypot(*(pixels - place).T) <= reach).any() for place in places])


def eventually(holds, claim):
    """Bokeh paints some frames after an answer, and tells nobody. Each look waits for a frame."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not holds():
        assert time.monotonic() < deadline, claim


def expect_marks(applet, colour, at=(), not_at=(), reach=2.5, **where):
    def holds():
        pixels = painted(applet, colour, **where)
        return near(pixels, at, reach).all() and not near(pixels, not_at, reach).any()

    eventually(holds, f"Expected {colour} at {at}, and none at {not_at}")


def expect_none(applet, colour=None, **where):
    eventually(lambda: len(painted(applet, colour, **where)) == 0, f"Expected no mark of {colour}")


def along(through, direction, distances=(-120, -60, 60, 120)):
    """Places on a line."""
    return through + np.outer(distances, direction) / np.hypot(*direction)
