// Pours points and tracks (see views/marks.py) into the Bokeh plot's sources.
import {coordinate, DESK_WIDTH, spliced} from "./wire.js"

const POINT_ALPHA = 0.8
const SMALLEST_ZOOM = 0.7
const ROW_BYTES = 6
const MOST_FRESH = 1000
// Browsers draw a line of one device pixel about 40 times as fast as a wider one.
const HAIRLINE_FROM = 3000

// Bokeh takes a colour as the number 0xRRGGBBAA, which spares it parsing one for each mark.
const rgba = (hex, alpha) => parseInt(hex.slice(1), 16) * 256 + Math.round(255 * alpha)

export class Painter {
  #sources = null
  #rows = new Uint8Array()
  #settled = 0 // bytes of the rows that are on the main canvas
  #points = null
  #scenery = []

  constructor(desk) {
    this.desk = desk
    new ResizeObserver(() => this.#drawScenery()).observe(desk)
  }

  // Bokeh can measure only an element that is on view, which a notebook's cell may not be yet.
  async embed(element) {
    await new Promise((resolve) => new ResizeObserver(() => element.clientWidth && resolve()).observe(element))
    const views = await Bokeh.embed.embed_item(JSON.parse(element.dataset.plot), element)
    const plot = views.roots[0].model
    this.#sources = Object.fromEntries(plot.renderers.map((each) => [each.name, each.data_source]))
    this.#drawPoints()
    this.#drawScenery()
  }

  setPoints(points) {
    this.#rows = spliced(this.#rows, points.rows)
    const added = this.#rows.length - this.#settled
    const appended = points.rows.head >= this.#settled && points.radius === this.#points?.radius
    this.#points = points
    // Repainting a full desk is slow, so a few new points wait on the overlay.
    if (this.#sources && appended && added <= Math.min(this.#settled / 20, MOST_FRESH * ROW_BYTES)) {
      this.#sources.fresh.data = this.#columns(this.#settled)
    } else {
      this.#drawPoints()
    }
  }

  #drawPoints() {
    if (!this.#points || !this.#sources) return
    this.#settled = this.#rows.length
    this.#sources.points.data = this.#columns(0)
    this.#sources.fresh.data = this.#columns(this.#settled)
  }

  #columns(fromByte) {
    const rows = new Int16Array(this.#rows.buffer, fromByte)
    const count = rows.length / 3
    const palette = this.#points.palette.map((hex) => rgba(hex, POINT_ALPHA))
    const [x, y, colour] = [new Float32Array(count), new Float32Array(count), new Array(count)]
    for (let row = 0; row < count; row++) {
      x[row] = coordinate(rows[3 * row])
      y[row] = coordinate(rows[3 * row + 1])
      colour[row] = palette[rows[3 * row + 2]]
    }
    return {x, y, colour, radius: new Float32Array(count).fill(this.#points.radius)}
  }

  // `scenery` lists [track, record] pairs, from the bottom up.
  draw(scenery) {
    const old = this.#scenery
    this.#scenery = scenery
    const differs = ([track, record], at) => track !== old[at][0] || record !== old[at][1]
    if (scenery.length !== old.length || scenery.some(differs)) this.#drawScenery()
  }

  #drawScenery() {
    if (!this.#sources) return
    const zoom = Math.max(this.desk.clientWidth / DESK_WIDTH, SMALLEST_ZOOM)
    const dots = {x: [], y: [], radius: [], colour: []}
    const lines = {xs: [], ys: [], colour: [], width: [], dash: []}
    const markers = {x: [], y: [], marker: [], size: [], fill: [], colour: []}
    const add = (columns, row) => { for (const name in row) columns[name].push(row[name]) }

    for (const [{style, places, spans}, record] of this.#scenery) {
      const at = 2 * Math.min(record, spans.length / 2 - 1)
      const column = (axis) => Float32Array.from(
        {length: spans[at + 1] - spans[at]}, (_, row) => coordinate(places[2 * (spans[at] + row) + axis]))
      const [xs, ys] = [column(0), column(1)]
      const colour = rgba(style.colour, style.alpha)
      if (style.width && xs.length > 1) {
        const dash = style.dash.map((length) => Math.round(length * zoom))
        const width = xs.length > HAIRLINE_FROM ? 1 / devicePixelRatio : style.width * zoom
        add(lines, {xs, ys, colour, width, dash})
      }
      if (style.marker === "dot") {
        dots.x.push(...xs)
        dots.y.push(...ys)
        dots.radius.push(...Array(xs.length).fill(style.size / 2))
        dots.colour.push(...Array(xs.length).fill(colour))
      } else if (style.marker) {
        const marker = style.marker === "circle" ? "circle" : `@${style.marker}`
        const [size, fill] = [style.size * zoom, rgba(style.fill, style.alpha)]
        xs.forEach((x, row) => add(markers, {x, y: ys[row], marker, size, fill, colour}))
      }
    }
    this.#sources.lines.data = lines
    this.#sources.markers.data = markers
    if (dots.x.length || this.#sources.dots.get_length()) this.#sources.dots.data = dots
  }
}
