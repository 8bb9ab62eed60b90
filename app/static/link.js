// Holds the line to Python open: notices when it dies, and opens another.
import {unpack} from "./wire.js"

const TICK_MS = 1000
// In ticks, which stand still while a laptop sleeps.
const IDLE_PING = 15
const WAITING_PING = 2
const FIRST_PATIENCE = 8
const SLOWEST_UPLOAD = 20_000 // bytes a tick
const FIRST_RETRY_MS = 200
const LONGEST_RETRY_MS = 3000
// A server closes the socket at 20 MiB. Pasted text can pass that once JSON has escaped it.
const LARGEST_TEXT = 19 * 2 ** 20

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))
const bulkOf = ({args, kept, undo = []}) => args?.content ?? args?.value ?? [kept?.points, ...undo].join("")

// What is sent again after every reconnection must never be what broke the line.
function sendable(message) {
  const tooLarge = message.do === "bring_text" && new Blob([JSON.stringify(message)]).size > LARGEST_TEXT
  return tooLarge ? {number: message.number, do: "refuse_size", args: {}} : message
}

export class Link {
  #model = null
  #connection = null
  #drop = null
  #retry = 0
  #silence = 0
  #pinged = null
  #unconfirmed = 0
  #patience = FIRST_PATIENCE

  // `connect(mount, {lost, progress})` shows a new Panel document in `mount`, and gives
  // {close(), remove(), local}. A `local` Python is in this browser, and needs no watching.
  constructor(connect, outbox, page) {
    Object.assign(this, {connect, outbox, page})
    addEventListener("applet-bridge", ({detail}) => this.#attach(detail))
    for (const change of ["offline", "online"]) addEventListener(change, () => this.#ping())
    document.addEventListener("visibilitychange", () => document.hidden || this.#ping())
    setInterval(() => this.#tick(), TICK_MS)
    this.#hold()
  }

  async #hold() {
    for (;;) {
      const mount = document.getElementById("plot").appendChild(document.createElement("div"))
      const dropped = new Promise((resolve) => (this.#drop = resolve))
      const drop = this.#drop
      try {
        const lost = () => drop === this.#drop && this.#lost()
        const connection = await this.connect(mount, {lost, progress: this.page.progress})
        // The old plot has stayed on view until now.
        this.#connection?.remove()
        this.#connection?.mount.remove()
        this.#connection = {...connection, mount}
        await dropped
        connection.close()
        // Panel finds a component's view by its id, and the next document may use the same ids.
        for (const view of [...Bokeh.index.roots]) Bokeh.index.delete(view)
      } catch (error) {
        mount.remove()
        if (error.final) return this.page.link("failed", error.message)
        this.#lost()
      }
      await pause(this.#retry * (0.5 + Math.random())) // spread out, as a whole room retries at once
      this.#retry = Math.min(2 * this.#retry || FIRST_RETRY_MS, LONGEST_RETRY_MS)
    }
  }

  #attach(model) {
    if (this.#model?.id === model.id && this.#model.document === model.document) return
    this.#model = model
    this.#unconfirmed = 0
    model.on("msg:custom", (message) => {
      if (model !== this.#model) return
      if (message !== "pong") {
        const update = unpack(message)
        if (this.outbox.accept(update)) this.page.update(update)
      } else if (!this.#waiting) {
        this.#patience = FIRST_PATIENCE // all is said, so the next silence is not slowness
      }
      this.#heard()
    })
    this.page.attach(model)
    this.outbox.attach((message) => {
      this.#unconfirmed += bulkOf(message).length ?? 0
      model.send_msg(sendable(message))
    })
    this.#heard()
  }

  get #waiting() {
    return this.outbox.pending.length > 0 || !this.outbox.greeted
  }

  #heard() {
    this.#silence = 0
    this.#pinged = null
    if (!this.#waiting) this.#unconfirmed = this.#retry = 0
  }

  #ping() {
    if (!this.#model || this.#pinged !== null || this.#connection?.local) return
    this.#pinged = this.#silence
    this.#model.send_msg("ping")
  }

  #tick() {
    if (++this.#silence >= (this.#waiting ? WAITING_PING : IDLE_PING)) this.#ping()
    const allowed = this.#patience + this.#unconfirmed / SLOWEST_UPLOAD
    if (this.#model && this.#pinged !== null && this.#silence - this.#pinged > allowed) {
      this.#patience *= 2 // the line may be only slow, and must not be cut for ever
      this.#lost()
    }
  }

  #lost() {
    this.#model = null
    this.outbox.detach()
    this.page.link("lost")
    this.#drop()
  }
}
