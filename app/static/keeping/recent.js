// Offers the work of tabs that have closed, and forgets it all for a shared computer.
import {isPlainAddress, place} from "./tab.js"
import {Work} from "./work.js"

const MOST_WORKS = 40
const MOST_BYTES = 200e6
const WHEN = new Intl.DateTimeFormat(undefined, {weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit"})

const labelOf = ({label, pending}) => label || (pending.some((action) => action.do === "stroke") ? "Drawn offline" : "")

export class Recent {
  constructor(store, tab, answers, banner) {
    Object.assign(this, {store, tab, answers, banner})
    store.addEventListener("forgotten", () => this.#letGo(answers.stored))
  }

  // An address that sets a scene is offered only what was made from it.
  async offerOnOpening() {
    await this.tab.work.loading
    const works = await this.#list()
    const fitting = works.filter((about) => labelOf(about) && (isPlainAddress() || about.place === place()))
    const {touched, borrowed, label} = this.tab.work
    if (fitting.length && (!touched || (borrowed && !label))) this.#offer(fitting)
    this.#prune(works)
  }

  async offerAll() {
    const works = (await this.#list()).filter(labelOf)
    if (works.length) this.#offer(works)
    else this.banner.offer("This browser keeps no other work.")
  }

  // Every open tab lets go too, or it would write its desk and all the answers back.
  async forget() {
    const kept = await this.store.read("")
    this.store.announce("forgotten")
    this.#letGo(kept)
  }

  // Of the desk in hand, and of `kept`, which maps the store's names to their values.
  #letGo(kept) {
    const {work} = this.tab
    this.#erase([...kept.keys()])
    this.answers.texts = {}
    this.tab.open(new Work())
    const undo = async () => {
      this.store.write(kept)
      await this.answers.refresh()
      this.tab.open(work)
    }
    this.banner.offer("This browser has forgotten all work and lesson answers.", {"Bring them back": undo})
  }

  // Of all but the work in hand, the newest first.
  async #list() {
    const found = [...await this.store.read("work/", "/about")]
    const works = found.map(([name, about]) => ({...about, id: name.split("/")[0]}))
    return works.filter(({id}) => id !== this.tab.work.id).sort((a, b) => b.time - a.time)
  }

  #offer(works) {
    const describe = (about) => `${labelOf(about)} (${WHEN.format(about.time)})`
    const choices = Object.assign(document.createElement("select"), {ariaLabel: "Recent work"})
    choices.append(...works.map((about) => new Option(describe(about), about.id)))
    const buttons = {Restore: () => this.#restore(choices.value), Forget: () => this.forget()}
    if (works.length > 1) this.banner.offer("Recent work in this browser:", buttons, choices)
    else this.banner.offer(`Recent work in this browser: ${describe(works[0])}`, buttons)
  }

  async #restore(id) {
    const work = Object.assign(new Work(), {id, borrowed: true})
    if (await work.load(this.store)) this.tab.open(work)
    else this.banner.offer("That work is no longer in this browser.")
  }

  #prune(works) {
    let bytes = 0
    const old = works.filter(({size}, at) => (bytes += size) > MOST_BYTES || at >= MOST_WORKS)
    const names = old.flatMap(({id, undo}) => ["about", "scene", "points", ...undo].map((part) => `work/${id}/${part}`))
    if (names.length) this.#erase(names)
  }

  #erase(names) {
    this.store.write(names.map((name) => [name, undefined]))
    this.store.emptied()
  }
}
