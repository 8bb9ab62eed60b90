// Numbers every action and keeps it until Python acknowledges it.
//
// Each acknowledgement comes with the scene that it led to. So the kept scene and the pending
// actions together are always the visitor's whole work, with nothing in both.
import {Answers} from "./answers.js"
import {Storage} from "./storage.js"
import {base64, spliced} from "./wire.js"

const IN_FLIGHT = 40
const NOT_KEPT = new Set(["bring_file", "bring_text", "point_at", "point_at_map", "bring_hand_ins", "paste_hand_ins", "read_answers"])

export class Outbox extends EventTarget {
  pending = []
  #answers
  #scene = null
  #points = new Uint8Array()
  #undo = []
  #number = 0
  #sent = 0
  #epoch = 0
  #send = null

  constructor(ownsPage, onStorageFailure) {
    super()
    this.#answers = new Answers(ownsPage, (kept) => this.online && this.post("read_answers", {kept}))
    if (!ownsPage) return // a component's work lives in Python, and the address is not its own
    const snapshot = () => ({
      scene: this.#scene,
      points: this.#points,
      undo: this.#undo,
      pending: this.pending.filter((action) => !NOT_KEPT.has(action.do)),
    })
    this.storage = new Storage(snapshot, onStorageFailure)
    this.#recall()
    addEventListener("popstate", () => {
      this.#recall()
      if (this.#send) this.attach(this.#send)
    })
  }

  #recall() {
    const kept = this.storage.read()
    this.#scene = kept?.scene ?? null
    this.#points = kept?.points ?? new Uint8Array()
    this.#undo = kept?.undo ?? []
    this.pending = (kept?.pending ?? []).map((action) => ({...action, number: ++this.#number}))
  }

  // Begins a conversation with a Python that knows nothing of this page.
  attach(send) {
    this.#send = send
    this.#sent = 0
    this.greeted = false
    send(!this.storage ? {hello: ++this.#epoch} : {
      hello: ++this.#epoch,
      ...this.greeting(),
      address: location.origin + location.pathname,
      query: location.search.slice(1),
      fragment: location.hash.slice(1),
      seed: crypto.getRandomValues(new Uint32Array(1))[0], // chosen here, where a test can fix it
      answers: this.#answers.read(),
      undo: this.#undo,
      kept: this.#scene && {scene: this.#scene, points: base64(this.#points)},
    })
    this.#changed()
  }

  detach() {
    this.#send = null
  }

  get waiting() {
    return this.pending.length > 0 || !this.greeted
  }

  get online() {
    return this.#send !== null
  }

  // `ink` stays in the page: it is how a stroke looks until its result arrives.
  post(verb, args = {}, ink = null) {
    this.pending.push({number: ++this.#number, do: verb, args, ink})
    if (!NOT_KEPT.has(verb)) this.storage?.changed()
    this.#changed()
  }

  awaits(verb) {
    return this.pending.some((action) => action.do === verb)
  }

  // False for an update that answers an earlier conversation.
  accept(update) {
    if (update.epoch !== this.#epoch) return false
    this.greeted = true
    this.pending = this.pending.filter((action) => action.number > update.ack)
    if (update.keptPoints) this.#points = spliced(this.#points, update.keptPoints)
    this.#scene = update.keptScene ?? this.#scene
    this.#undo = update.keptUndo?.map((step) => (typeof step === "number" ? this.#undo[step] : step)) ?? this.#undo
    if (update.answers) this.#answers.write(update.answers)
    this.storage?.changed()
    this.#changed()
    return true
  }

  #changed() {
    for (const {number, do: verb, args} of this.#send ? this.pending.slice(0, IN_FLIGHT) : []) {
      if (number <= this.#sent) continue
      this.#sent = number
      this.#send({number, do: verb, args})
    }
    this.dispatchEvent(new Event("change"))
  }
}
