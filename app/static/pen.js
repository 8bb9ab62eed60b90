// Takes mouse, touch, pen and key input on the desk, and sends it as pieces of strokes.
import {Ink} from "./ink.js"
import {DESK_HEIGHT, DESK_WIDTH} from "./wire.js"

const FLUSH_MS = 250
const FOLLOWING_MS = 40 // while something on the desk has to follow the pointer
const SLIP = 10 // a click may move this far and still be a click
const SECOND_FINGER_MS = 200 // until then, a touch may be the first half of a pinch
const TRAIL_SPACING = 10
const LONGEST_PIECE = 4000
const KEY_STEP = 10
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]}

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1])
const isSecondFinger = ({pointerType, isPrimary}) => pointerType === "touch" && !isPrimary
const clamp = (value, high) => Math.max(0, Math.min(value, high))

class Stroke {
  constructor(ink, place) {
    this.id = Math.random().toString(36).slice(2)
    this.ink = ink
    this.previous = this.latest = place
    this.drags = ["move", "nodes", "look"].includes(ink.tool)
    this.moved = false
    this.looks = ink.tool === "look"
    this.path = [place]
    this.flushedAt = -Infinity
  }

  get spacing() {
    if (this.drags) return this.moved || this.ink.tool === "move" ? 0.01 : SLIP
    return {point: TRAIL_SPACING, scatter: Math.max(this.ink.caliber / 2, 5)}[this.ink.tool] ?? 0.5
  }
}

export class Pen {
  mode = null
  #strokes = new Map()
  #cursor = [DESK_WIDTH / 2, DESK_HEIGHT / 2]
  #byPointer = false
  #pointed = null
  #toldPointed = null

  constructor(scope, outbox, act) {
    const desk = scope.getElementById("desk")
    Object.assign(this, {scope, desk, outbox, act})
    this.brush = scope.getElementById("brush")
    this.ink = new Ink(scope.getElementById("ink"), () => this.refresh())
    desk.addEventListener("pointerdown", (event) => this.#down(event))
    desk.addEventListener("pointermove", (event) => this.#move(event))
    desk.addEventListener("pointerup", (event) => this.#end(event.pointerId))
    desk.addEventListener("pointercancel", (event) => this.#cancel(event.pointerId))
    // The second finger of a pinch may land anywhere.
    scope.addEventListener("pointerdown", (event) => isSecondFinger(event) && [...this.#strokes.keys()].forEach((each) => this.#cancel(each)))
    // Or Chromium takes a quick stroke for a fling, and swallows the next tap to end it.
    const noFling = (event) => this.mode?.tool === "none" || event.touches.length > 1 || event.preventDefault()
    desk.addEventListener("touchmove", noFling, {passive: false})
    desk.addEventListener("pointerleave", ({pointerType}) => {
      if (pointerType === "touch") this.brush.style.visibility = "" // what it pointed at stays
      else this.#hover(null)
    })
    desk.addEventListener("keydown", (event) => this.#key(event))
    desk.addEventListener("focus", () => this.#byPointer || this.#hover(this.#cursor))
    desk.addEventListener("blur", () => {
      this.#end("keys")
      if (!this.#byPointer) this.#hover(null)
      this.#byPointer = false
    })
    // The tool changes at once, as the next stroke may begin before Python has answered.
    scope.addEventListener("click", ({target}) => {
      const tool = target.closest("[data-tool]")?.dataset.tool
      if (tool && this.mode) this.setMode({...this.mode, tool})
    })
    scope.addEventListener("input", ({target}) => {
      if ("caliber" in target.dataset) this.setMode({...this.mode, caliber: target.valueAsNumber})
    })
  }

  setMode(mode) {
    this.mode = mode
    const round = mode.tool === "scatter" || mode.tool === "erase"
    this.desk.dataset.brush = this.brush.dataset.brush = mode.tool
    this.brush.style.width = round ? `${(200 * mode.caliber) / DESK_WIDTH}%` : ""
    this.brush.style.color = mode.tool === "erase" ? "" : mode.ink
  }

  // After an update: drops the ink of what has been answered.
  refresh() {
    const sent = this.outbox.pending.filter(({ink}) => ink).map(({ink, args}) => ({...args, ink}))
    this.ink.redraw([...sent, ...this.#strokes.values()])
    for (const stroke of this.#strokes.values()) if (stroke.looks) this.#flushIfDue(stroke)
    this.#tellPointed()
  }

  flush() {
    for (const stroke of this.#strokes.values()) if (stroke.moved || !stroke.drags) this.#send(stroke)
  }

  #place({clientX, clientY}) {
    const box = this.desk.getBoundingClientRect()
    return [DESK_WIDTH * (clientX - box.left) / box.width, DESK_HEIGHT * (box.bottom - clientY) / box.height]
  }

  #down(event) {
    this.#byPointer = true
    if (event.button !== 0 || isSecondFinger(event)) return
    this.desk.setPointerCapture(event.pointerId)
    // A number still being typed takes effect before the stroke, not after it.
    if (this.scope.activeElement?.matches("input")) this.scope.activeElement.blur()
    this.#begin(event.pointerId, this.#place(event), event.pointerType === "touch" ? SECOND_FINGER_MS : 0)
  }

  #move(event) {
    const steps = event.getCoalescedEvents?.() ?? []
    for (const step of steps.length ? steps : [event]) this.#extend(event.pointerId, this.#place(step))
    this.#hover(this.#place(event))
  }

  #key(event) {
    const [arrow, dragging] = [ARROWS[event.key], this.#strokes.has("keys")]
    if (this.#byPointer || !(arrow || event.key === "Enter" || event.key === " ")) return
    event.preventDefault()
    if (arrow) {
      const [step, limits] = [event.shiftKey ? 1 : KEY_STEP, [DESK_WIDTH, DESK_HEIGHT]]
      this.#cursor = this.#cursor.map((value, axis) => clamp(value + step * arrow[axis], limits[axis]))
      this.#extend("keys", this.#cursor)
      this.#hover(this.#cursor)
    } else if (dragging) {
      this.#end("keys")
    } else {
      this.#begin("keys", this.#cursor)
      if (!event.shiftKey && this.mode?.tool !== "move") this.#end("keys")
    }
  }

  #begin(pointer, place, wait = 0) {
    // Before Python's first word, a stroke is drawn as the first brush would draw it.
    const {tool, ink: colour, caliber} = this.mode ?? {tool: "scatter", ink: "#78828f", caliber: 24}
    const stroke = new Stroke({tool, colour, caliber}, place)
    this.#strokes.set(pointer, stroke)
    this.#holdDesk()
    stroke.whole = tool === "erase" && this.mode.atRelease
    this.ink.add(stroke.ink, place, place)
    stroke.timer = setInterval(() => this.#flushIfDue(stroke), FOLLOWING_MS)
    stroke.heldUntil = performance.now() + wait
    if (!stroke.drags && !stroke.whole && !wait) this.#send(stroke)
  }

  // What a stroke brings onto a small screen must not shrink the desk under the finger.
  #holdDesk() {
    const frame = this.desk.closest(".desk-frame")
    frame.style.minHeight = frame.style.maxHeight = this.#strokes.size ? getComputedStyle(frame).height : ""
    frame.parentElement.style.overflowY = this.#strokes.size ? "clip" : ""
  }

  #extend(pointer, place) {
    const stroke = this.#strokes.get(pointer)
    if (!stroke) return
    stroke.reached = place
    if (distance(stroke.latest, place) < stroke.spacing) return
    if (stroke.ink.tool === "nodes") stroke.ink.tool = "move"
    this.ink.add(stroke.ink, stroke.latest, place)
    stroke.path.push(place)
    stroke.latest = place
    stroke.moved = true
  }

  #flushIfDue(stroke) {
    if (performance.now() < stroke.heldUntil) return
    if ((stroke.drags && !stroke.moved) || (stroke.whole && stroke.path.length < LONGEST_PIECE)) return
    const following = (stroke.drags || this.mode?.following) && !this.outbox.awaits("stroke")
    if (following || performance.now() - stroke.flushedAt >= FLUSH_MS) this.#send(stroke)
  }

  #end(pointer) {
    const stroke = this.#strokes.get(pointer)
    if (!stroke) return
    clearInterval(stroke.timer)
    this.#strokes.delete(pointer)
    this.#holdDesk()
    // Python must hear where a click slipped to, which may be a nudge, and that a turn has ended.
    if (stroke.drags && stroke.reached && (stroke.looks || !stroke.moved)) stroke.path.push(stroke.reached)
    this.#send(stroke, true)
  }

  // The browser has taken the gesture for a scroll or a pinch. What Python has heard of stands.
  #cancel(pointer) {
    const stroke = this.#strokes.get(pointer)
    if (stroke?.flushedAt === -Infinity) Object.assign(stroke, {path: [], reached: null})
    this.#end(pointer)
    this.refresh()
  }

  #send(stroke, last = false) {
    const {id, previous, path, ink} = stroke
    if (path.length === 0) return
    Object.assign(stroke, {previous: stroke.latest, path: [], flushedAt: performance.now()})
    this.act("stroke", {id, previous, path, tap: stroke.drags && !stroke.moved, last}, ink)
  }

  #hover(place) {
    this.brush.style.visibility = place ? "visible" : ""
    if (place) {
      this.brush.style.left = `${(100 * place[0]) / DESK_WIDTH}%`
      this.brush.style.top = `${100 - (100 * place[1]) / DESK_HEIGHT}%`
    }
    this.#pointed = place
    this.#tellPointed()
  }

  #tellPointed() {
    const wanted = this.mode?.pointing && this.outbox.online && this.#pointed !== this.#toldPointed
    if (!wanted || this.#strokes.size || this.outbox.awaits("point_at")) return
    this.#toldPointed = this.#pointed
    this.outbox.post("point_at", {place: this.#pointed})
  }
}
