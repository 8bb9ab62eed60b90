// Numbers every action and keeps it until Python acknowledges it.
//
// Each acknowledgement comes with the scene that it led to. So the kept scene and the pending
// actions together are always the visitor's whole work, with nothing in both.
import {isLasting, Work} from "./keeping/work.js"
import {base64} from "./wire.js"

const IN_FLIGHT = 40
// The page sends these by itself.
const UNASKED = new Set(["show_step", "point_at", "point_at_map", "read_answers"])

// Events: "change" of any kind, "work" when there is something new to keep, and "acted".
export class Outbox extends EventTarget {
  work = new Work()
  greeted = false
  #number = 0
  #sent = 0
  #epoch = 0
  #line = null
  #send = null
  #dialog = ""
  // Acknowledged actions whose result is in no scene, such as an import's preview.
  #toRepeat = []

  // `introduce` gives a promise of what Python must know of this page besides its work.
  constructor(introduce) {
    super()
    this.introduce = introduce
  }

  get pending() { return this.work.pending }
  get waiting() { return this.pending.length > 0 || !this.greeted }
  get online() { return this.#send !== null }

  open(work) {
    this.work = work
    this.#dialog = ""
    this.#toRepeat = []
    if (this.#line) this.attach(this.#line)
  }

  // Begins a conversation with a Python that knows nothing of this page.
  async attach(send) {
    this.detach()
    const [epoch, work] = [this.#epoch, this.work]
    this.#line = send
    this.#changed()
    await work.loading
    const introduction = await this.introduce()
    if (epoch !== this.#epoch) return
    work.pending = [...this.#toRepeat.splice(0), ...work.pending]
    for (const action of work.pending) action.number = ++this.#number
    this.#send = send
    const kept = work.scene && {scene: work.scene, points: base64(work.points)}
    send({hello: epoch, ...introduction, dialog: this.#dialog, undo: work.undo, kept})
    this.#changed()
  }

  detach() {
    this.#epoch++
    this.#line = this.#send = null
    this.greeted = false
  }

  // `ink` stays in the page: it is how a stroke looks until its result arrives.
  post(verb, args = {}, ink = null) {
    this.pending.push({number: ++this.#number, do: verb, args, ink})
    if (!UNASKED.has(verb)) {
      this.work.touched = true
      this.dispatchEvent(new Event("acted"))
    }
    this.#changed(isLasting({do: verb}))
  }

  awaits(verb) {
    return this.pending.some((action) => action.do === verb)
  }

  // Whether an update belongs to the present conversation.
  expects(update) {
    return update.epoch === this.#epoch
  }

  // Gives the actions that the update answers.
  accept(update) {
    const answered = this.pending.filter(({number}) => number <= update.ack)
    this.work.pending = this.pending.filter(({number}) => number > update.ack)
    this.#toRepeat = [...this.#toRepeat, ...answered].filter(({number}) => update.toRepeat.includes(number))
    for (const action of this.#toRepeat) action.repeated = true
    this.#dialog = update.dialog
    this.greeted = true
    this.work.update(update)
    this.#changed(update.keptScene || answered.some(isLasting))
    return answered
  }

  #changed(worthKeeping = false) {
    for (const {number, do: verb, args} of this.#send ? this.pending.slice(0, IN_FLIGHT) : []) {
      if (number <= this.#sent) continue
      this.#sent = number
      this.#send({number, do: verb, args})
    }
    if (worthKeeping) this.dispatchEvent(new Event("work"))
    this.dispatchEvent(new Event("change"))
  }
}
