// One desk's work: the last scene that Python acknowledged, and the actions made since.
// visit/kept.py writes the scene, its points and its undo steps, and only it reads them.
import {base64, spliced} from "../wire.js"

// They show or preview something, and leave nothing behind.
const FLEETING = new Set(["bring_file", "bring_text", "point_at", "point_at_map", "bring_hand_ins", "paste_hand_ins", "read_answers"])

export const newId = () => Math.random().toString(36).slice(2)
export const isLasting = (action) => !FLEETING.has(action.do) && !action.repeated

export class Work {
  id = newId()
  // A promise, while the store is being read.
  loading = null
  // Until the visitor acts, the address alone can bring all this back, so nothing is stored.
  touched = false
  // Another tab or page may come back to this id, so the first change must go under a new one.
  borrowed = false
  scene = null
  points = new Uint8Array()
  undo = []
  pending = []
  label = ""
  #saved = new Map()
  #undoNames = new Map()

  // Takes up a `snapshot`. What the visitor has done meanwhile comes after it.
  resume({scene, points, undo, pending, label}) {
    Object.assign(this, {scene, points, undo: undo ?? [], label: label ?? "", touched: true})
    this.pending = [...pending, ...this.pending]
    return this
  }

  get snapshot() {
    const {scene, points, undo, label} = this
    return {scene, points, undo, label, pending: this.pending.filter(isLasting)}
  }

  update({keptScene, keptPoints, keptUndo, keptLabel}) {
    const step = (entry) => {
      if (typeof entry === "number") return this.undo[entry]
      if (typeof entry === "string") return entry
      // The points that a change has just taken away are here, and need not travel.
      const middle = base64(this.points.subarray(entry.head, this.points.length - entry.tail))
      return `${entry.opening}${middle}"}`
    }
    this.undo = keptUndo?.map(step) ?? this.undo
    const same = keptPoints && !keptPoints.middle.length && keptPoints.head + keptPoints.tail === this.points.length
    if (keptPoints && !same) this.points = spliced(this.points, keptPoints)
    this.scene = keptScene ?? this.scene
    this.label = keptLabel ?? this.label
  }

  // False where the store does not hold it whole.
  async load(store) {
    const {id} = this
    const parts = await store.read(`work/${id}/`)
    const {pending, label, undo} = parts.get("about") ?? {}
    const texts = undo?.map((name) => parts.get(name))
    if (!undo || !parts.has("points") || !parts.has("scene") || texts.includes(undefined)) return false
    this.resume({scene: parts.get("scene"), points: parts.get("points"), undo: texts, pending, label})
    if (id === this.id) {
      this.#saved = parts
      this.#undoNames = new Map(texts.map((text, at) => [text, undo[at]]))
    }
    return true
  }

  // In parts, so that a stroke does not write megabytes of undo steps again.
  save(store, place) {
    const {scene, points, undo, label, pending} = this.snapshot
    this.#undoNames = new Map(undo.map((text) => [text, this.#undoNames.get(text) ?? `undo-${newId()}`]))
    const size = undo.reduce((sum, text) => sum + text.length, points.length)
    const about = {place, time: Date.now(), size, label, pending, undo: undo.map((text) => this.#undoNames.get(text))}
    const parts = new Map([["about", about], ["scene", scene], ["points", points]])
    for (const [text, name] of this.#undoNames) parts.set(name, text)
    const changed = [...new Set([...parts.keys(), ...this.#saved.keys()])]
      .filter((name) => parts.get(name) !== this.#saved.get(name))
    this.#saved = parts
    store.write(changed.map((name) => [`work/${this.id}/${name}`, parts.get(name)]))
  }

  // The next save writes every part.
  unsave() {
    this.#saved = new Map()
  }

  // From now on it is another work, and what is stored of it stays as it is.
  branch() {
    this.id = newId()
    this.borrowed = false
    this.unsave()
  }
}
