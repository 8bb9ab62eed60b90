// Keeps lesson answers after the tab is closed, as a set of texts (see lessons/keeper.py).
import {attempt, SITE} from "./store.js"

const FOLDER = "answers/"
// Version 1 kept them in localStorage, apart for each way of writing the address.
const FIRST_VERSION = ["", "/", "/index.html"].map((ending) => `pcasom lessons ${SITE}${ending}`)

export class Answers {
  texts = {}

  // `changed` is called whenever another tab has put one in.
  constructor(store, changed) {
    this.store = store
    if (store.durable) this.#carryOver()
    this.loading = this.refresh()
    store.addEventListener("news", ({detail: folder}) => `${folder}/` === FOLDER && this.refresh().then(changed))
  }

  // By their names in the store.
  get stored() {
    return new Map(Object.entries(this.texts).map(([key, text]) => [FOLDER + key, text]))
  }

  async refresh() {
    this.texts = Object.fromEntries(await this.store.read(FOLDER))
  }

  write({put, drop}) {
    for (const key of drop) delete this.texts[key]
    Object.assign(this.texts, put)
    const changes = [...drop.map((key) => [key, undefined]), ...Object.entries(put)]
    this.store.write(changes.map(([key, text]) => [FOLDER + key, text]))
  }

  #carryOver() {
    const found = FIRST_VERSION.map((key) => attempt(() => localStorage.getItem(key) ?? ""))
    const put = found.flatMap((text, at) => (text ? [[`first-version-${at}`, text]] : []))
    if (!put.length) return
    this.write({put: Object.fromEntries(put), drop: []})
    this.store.addEventListener("settled", () => {
      if (!this.store.failing) for (const key of FIRST_VERSION) attempt(() => localStorage.removeItem(key))
    })
  }
}
