// Plays the films of views/film.py. Python hears of the step on a pause or, while an overlay has
// to be computed for each step, sets the pace.
import {isField, wasClicked} from "./controls.js"

const WHOLE_HISTORY_MS = 15_000
const SLOWEST_STEP_MS = 450
const PACED_FRAME_MS = 80 // a whole room may be asking one server for overlays
const KEYS = {
  ArrowLeft: "previous", PageUp: "previous", ArrowRight: "next", PageDown: "next",
  Home: "first", End: "last", " ": "play",
}

export class Player {
  #films = {}
  #still = []
  #overlay = {step: 0, tracks: []}
  #mode = null
  #wanted = 0
  #told = 0
  #toldPassing = false
  #playing = null

  constructor(scope, outbox, painter) {
    Object.assign(this, {outbox, painter, root: scope.getElementById("applet")})
    scope.addEventListener("click", ({target, detail}) => {
      if (detail > 1 && target.closest(".primary")) return // a double click on Learn must not stop it
      this.#command(target.closest("[data-go]")?.dataset.go)
    })
    scope.addEventListener("input", ({target}) => {
      if (target.id === "scrubber") this.#seek(target.valueAsNumber)
    })
    scope.addEventListener("keydown", (event) => this.#key(event))
  }

  get #film() { return this.#films[this.#mode.focus] }
  get #last() { return Math.max(this.#film.records - 1, 0) }
  get #paced() { return this.#mode.paced && this.outbox.online }

  update({mode, films, still, overlay, cue}) {
    const renewed = mode.focus !== this.#mode?.focus || mode.focus in films
    this.#mode = mode
    Object.assign(this.#films, films)
    this.#still = still ?? this.#still
    this.#overlay = overlay ?? this.#overlay
    if (renewed) {
      this.#playing = null
      this.#wanted = this.#told = this.#film.step
    } else if (!this.#paced) {
      this.#film.step = this.#wanted
    } else if (overlay?.step === this.#told) {
      this.#film.step = this.#told
    }
    if (cue?.key === mode.focus) {
      this.#playing = null
      this.#wanted = this.#film.step = Math.min(cue.step, this.#last)
      if (cue.play && this.#wanted < this.#last) this.#play("cued")
    }
    this.#tell()
    this.#draw()
  }

  // Any action may depend on the step on view, so Python must know it first.
  beforeAction() {
    if (this.#mode && this.#film.step !== this.#told && !this.#paced) this.#send(this.#film.step)
  }

  pause() {
    if (this.#playing) this.#seek(this.#film.step)
  }

  // A history left half played would stand in the tableau as if it were the result.
  finish() {
    if (!this.#playing) return
    this.#playing = null
    this.#send(this.#wanted = this.#film.step = this.#last)
    this.#draw()
  }

  #key(event) {
    const {target, key} = event
    const modified = event.ctrlKey || event.metaKey || event.altKey
    if (event.defaultPrevented || modified || !KEYS[key] || !this.#mode) return
    const clicker = key.startsWith("Page")
    const turn = clicker ? this.#slideTurn(key === "PageDown") : 0
    if (!turn && !this.#last) return
    if (target.closest("dialog") || (isField(target) && !clicker)) return
    if (key === " " && target.closest("button, a, summary") && !wasClicked(target)) return
    event.preventDefault()
    if (turn) this.outbox.post("turn_slide", {by: turn})
    else this.#command(KEYS[key])
  }

  // A clicker goes through a slide's history from where the slide opened, and then to the next.
  #slideTurn(forwards) {
    const opened = this.#mode.slideStep
    if (opened === null) return 0
    return forwards ? Number(this.#wanted >= this.#last) : -Number(this.#wanted <= opened)
  }

  #command(name) {
    if (!name) return
    if (name === "pause") return this.pause()
    if (name !== "play") {
      const from = this.#playing ? this.#film.step : this.#wanted
      this.#seek({first: 0, previous: from - 1, next: from + 1, last: this.#last}[name])
    } else if (this.#playing) {
      this.pause()
    } else {
      if (this.#wanted === this.#last) this.#want(0)
      this.#play("asked")
      this.#draw()
    }
  }

  #seek(step) {
    this.#playing = null
    this.#want(Math.max(0, Math.min(step, this.#last)))
  }

  #want(step) {
    this.#wanted = step
    if (!this.#paced) this.#film.step = step
    this.#tell()
    this.#draw()
  }

  // By the clock, so that a slow machine skips records and still ends on time.
  #play(cause) {
    const playing = this.#playing = {cause, position: this.#wanted, time: null, askedAt: 0}
    const automatic = Math.min(WHOLE_HISTORY_MS / this.#last, SLOWEST_STEP_MS)
    const frame = (time) => {
      if (this.#playing !== playing) return
      playing.position += (time - (playing.time ?? time)) / (this.#mode.delay ?? automatic)
      playing.time = time
      const step = Math.floor(playing.position)
      if (step >= this.#last) return this.#seek(this.#last)
      if (step !== this.#wanted && !(this.#paced && time - playing.askedAt < PACED_FRAME_MS)) {
        playing.askedAt = time
        this.#want(step)
      }
      requestAnimationFrame(frame)
    }
    requestAnimationFrame(frame)
  }

  #tell() {
    const moved = this.#wanted !== this.#told && (this.#paced || !this.#playing)
    const needed = moved || (this.#toldPassing && !this.#playing)
    if (needed && !this.outbox.awaits("show_step")) this.#send(this.#wanted)
  }

  #send(step) {
    this.#told = step
    this.#toldPassing = this.#playing !== null
    this.outbox.post("show_step", {key: this.#mode.focus, step, passing: this.#toldPassing})
  }

  #draw() {
    const focused = this.#film
    const current = this.#overlay.step === focused.step
    // While the cloud is being turned, the models come among the still tracks.
    const films = this.#mode.turning ? [] : [...Object.values(this.#films).filter((film) => film !== focused), focused]
    this.painter.draw([
      ...[...(current ? this.#overlay.tracks : []), ...this.#still].map((track) => [track, 0]),
      ...films.flatMap((film) => film.tracks.map((track) => [track, film.step])),
    ])
    for (const element of this.root.querySelectorAll("[data-live]")) this.#fill(element)
    const scrubber = this.root.querySelector("#scrubber")
    if (scrubber) scrubber.value = this.#playing ? focused.step : this.#wanted
    this.root.querySelector("[data-go=play]").ariaLabel = this.#playing ? "Pause" : "Play"
    if (this.#playing) this.root.dataset.playing = this.#playing.cause
    else delete this.root.dataset.playing
    this.root.toggleAttribute("data-stale", !current)
    for (const cursor of this.root.querySelectorAll(".cursor")) {
      cursor.style.setProperty("--at", focused.step / Math.max(this.#last, 1))
    }
  }

  #fill(element) {
    const [key, slot] = element.dataset.live.split(".")
    const film = this.#films[key]
    const text = film ? film.texts[slot]?.[film.step] ?? "" : String(this.#film.step)
    if (slot?.endsWith("-style")) element.style.cssText = text
    else if (slot?.endsWith("-shades")) shade(element, text)
    else if (element.textContent !== text) element.textContent = text
  }
}

// Each character, counted from "0", picks the fill of one child from the group's shades.
function shade(group, levels) {
  const shades = group.dataset.shades.split(" ")
  Array.from(group.children).forEach((cell, at) => {
    const fill = shades[levels.charCodeAt(at) - 48]
    if (fill && cell.getAttribute("fill") !== fill) cell.setAttribute("fill", fill)
  })
}
