// Keeps lesson answers after the tab is closed, as a set of texts (see lessons/keeper.py).
import {attempt} from "./storage.js"

const SITE = location.pathname.replace(/index\.html$/, "")
const PREFIX = `pcasom answers ${SITE} `
const FORMAT_1 = [SITE, `${SITE}index.html`].map((path) => `pcasom lessons ${path}`)
const isOurs = (key) => key.startsWith(PREFIX) || FORMAT_1.includes(key)
const nameOf = (key) => (FORMAT_1.includes(key) ? key : PREFIX + key)

export class Answers {
  // What the browser does not keep still outlasts a lost connection.
  #unkept = new Map()

  // `changed` gets all the texts whenever another tab has put one in.
  constructor(durable, changed) {
    this.durable = durable
    if (durable) addEventListener("storage", ({key, newValue}) => newValue && isOurs(key) && changed(this.read()))
  }

  read() {
    const keys = (this.durable && attempt(() => Object.keys(localStorage).filter(isOurs))) || []
    const kept = keys.map((key) => [key.replace(PREFIX, ""), localStorage.getItem(key)])
    return Object.fromEntries([...kept, ...this.#unkept])
  }

  write({put, drop}) {
    for (const key of drop) this.#unkept.delete(key)
    for (const [key, text] of Object.entries(put)) this.#unkept.set(key, text)
    if (!this.durable) return
    for (const [key, text] of this.#unkept) {
      if (attempt(() => localStorage.setItem(nameOf(key), text) ?? true)) this.#unkept.delete(key)
    }
    if (this.#unkept.size === 0) for (const key of drop) attempt(() => localStorage.removeItem(nameOf(key)))
  }
}
