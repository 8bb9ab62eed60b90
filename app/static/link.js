// Holds the line to Python open: notices when it dies, and opens another.
import {pieces, unpack} from "./wire.js"

const TICK_MS = 1000
// In ticks, which stand still while a laptop sleeps.
const IDLE_PING = 15
const WAITING_PING = 2
const FIRST_PATIENCE = 8
const SLOWEST_LINE = 20_000 // bytes a tick
const FIRST_RETRY_MS = 200
const LONGEST_RETRY_MS = 3000

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

export class Link {
  #line = null
  #drop = null
  #watch = null
  #retry = 0
  #renewing = false
  #silence = 0
  #pinged = null
  #underWay = 0 // bytes
  #patience = FIRST_PATIENCE

  // `connect({heard, lost, progress})` gives {send(text), close(), unwatched}. An `unwatched`
  // Python may be silent for long, as a notebook's is while a cell runs.
  constructor(connect, outbox, page) {
    Object.assign(this, {connect, outbox, page})
    this.#hold()
  }

  async #hold() {
    for (;;) {
      const dropped = new Promise((resolve) => (this.#drop = resolve))
      const drop = this.#drop
      this.#renewing = false
      let unpacked = Promise.resolve() // replies must keep their order, and a large one takes a while
      try {
        const line = await this.connect({
          heard: (message) => { unpacked = unpacked.then(() => this.#hear(message, drop)).catch(reportError) },
          lost: () => drop === this.#drop && this.#lost(),
          progress: this.page.progress,
        })
        this.#attach(line)
        await dropped
        line.close()
      } catch (error) {
        if (error.final) return this.page.link("failed", error.message)
      }
      this.#lost()
      await pause(this.#retry * (0.5 + Math.random())) // spread out, as a whole room retries at once
      this.#retry = Math.min(2 * this.#retry || FIRST_RETRY_MS, LONGEST_RETRY_MS)
    }
  }

  #attach(line) {
    this.#line = line
    this.#underWay = this.#silence = 0
    this.#pinged = null
    if (!line.unwatched) this.#watch ??= this.#beginWatch()
    this.page.connected()
    this.outbox.attach((message) => {
      for (const piece of pieces(message)) {
        this.#underWay += piece.length
        line.send(piece)
      }
    })
  }

  async #hear(message, drop) {
    const update = message.json && await unpack(message)
    if (drop !== this.#drop || !this.#line) return
    if (update && this.outbox.expects(update)) this.page.update(update)
    this.#silence = 0
    this.#pinged = null
    if (message.coming) return void (this.#underWay += message.coming)
    if (this.outbox.waiting) return
    this.#underWay = this.#retry = 0
    if (message === "pong") this.#patience = FIRST_PATIENCE // all is said, so the next silence is not slowness
  }

  #beginWatch() {
    for (const change of ["offline", "online"]) addEventListener(change, () => this.#ping())
    document.addEventListener("visibilitychange", () => document.hidden || this.#ping())
    return setInterval(() => this.#tick(), TICK_MS)
  }

  #ping() {
    if (!this.#line || this.#pinged !== null) return
    this.#pinged = this.#silence
    this.#line.send(JSON.stringify("ping"))
  }

  #tick() {
    if (++this.#silence >= (this.outbox.waiting ? WAITING_PING : IDLE_PING)) this.#ping()
    const allowed = this.#patience + this.#underWay / SLOWEST_LINE
    if (this.#line && this.#pinged !== null && this.#silence - this.#pinged > allowed) {
      this.#patience *= 2 // the line may be only slow, and must not be cut for ever
      this.#lost()
    }
  }

  // Opens a new line, with no banner unless that fails.
  renew() {
    this.#renewing = true
    this.#lost()
  }

  #lost() {
    this.#line = null
    this.outbox.detach()
    if (!this.#renewing) this.page.link("lost")
    this.#drop()
  }
}
