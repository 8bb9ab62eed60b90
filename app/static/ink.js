// Shows a stroke at once, until its result arrives from Python.
import {DESK_HEIGHT, DESK_WIDTH} from "./wire.js"

export class Ink {
  #inked = false

  // A new size wipes the canvas, and then `wiped` is called.
  constructor(canvas, wiped) {
    this.canvas = canvas
    this.context = canvas.getContext("2d")
    new ResizeObserver(() => {
      canvas.width = canvas.clientWidth * devicePixelRatio
      canvas.height = canvas.clientHeight * devicePixelRatio
      const zoom = canvas.width / DESK_WIDTH
      this.context.setTransform(zoom, 0, 0, -zoom, 0, zoom * DESK_HEIGHT)
      wiped()
    }).observe(canvas)
  }

  redraw(pieces) {
    if (this.#inked) this.context.clearRect(-2, -2, DESK_WIDTH + 4, DESK_HEIGHT + 4)
    this.#inked = false
    for (const {ink, previous, path} of pieces) {
      path.forEach((place, index) => this.add(ink, path[index - 1] ?? previous, place))
    }
  }

  add({tool, colour, caliber}, from, to) {
    if (tool === "none" || tool === "look") return
    this.#inked = true
    if (tool === "erase") this.#line(from, to, "#fff", 2 * caliber, 1)
    else if (tool === "move") this.#line(from, to, colour, 1.5, 0.5)
    else if (tool === "scatter") this.#line(to, to, colour, 2 * caliber, 0.13)
    else this.#line(to, to, colour, 7, 0.8)
  }

  #line(from, to, strokeStyle, lineWidth, globalAlpha) {
    Object.assign(this.context, {strokeStyle, lineWidth, globalAlpha, lineCap: "round"})
    this.context.beginPath()
    this.context.moveTo(...from)
    this.context.lineTo(to[0] + 0.25, to[1]) // a line of hardly any length is not drawn on a small desk
    this.context.stroke()
  }
}
