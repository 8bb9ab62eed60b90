// Joins the outbox to what the browser keeps.
import {Outbox} from "../outbox.js"
import {Answers} from "./answers.js"
import {Recent} from "./recent.js"
import {Store} from "./store.js"
import {Tab} from "./tab.js"

export class Keeping {
  #tab = null

  // A component's work lives in Python, and the page's address and storage are not its own.
  // `greeting` adds to what a page tells Python first.
  constructor(scope, banner, greeting) {
    const ownsPage = scope === document
    const store = new Store(ownsPage)
    const outbox = this.outbox = new Outbox(async () => ownsPage && {...await this.#introduce(), ...greeting()})
    this.answers = new Answers(store, () => outbox.online && outbox.post("read_answers", {kept: this.answers.texts}))
    if (!ownsPage) return

    const tab = this.#tab = new Tab(store, (work) => outbox.open(work))
    const recent = new Recent(store, tab, this.answers, banner)
    outbox.addEventListener("work", () => tab.save())
    outbox.addEventListener("acted", () => {
      banner.offer(null)
      if (tab.work.borrowed) tab.branch()
    })
    store.addEventListener("settled", () => banner.unkept(store.failing))
    scope.addEventListener("click", ({target}) => {
      if (target.dataset.recent === "offer") recent.offerAll()
      if (target.dataset.recent === "forget") recent.forget()
    })
    if (!new URLSearchParams(location.search).has("class")) recent.offerOnOpening()
  }

  // Comes before the outbox accepts the update.
  update({answers, unopened}) {
    if (answers) this.answers.write(answers)
    if (unopened) this.#tab?.branch() // the empty desk must not take the place of that work
  }

  async #introduce() {
    await this.answers.loading
    return {
      address: location.origin + location.pathname,
      query: location.search.slice(1),
      fragment: location.hash.slice(1),
      seed: crypto.getRandomValues(new Uint32Array(1))[0], // chosen here, where a test can fix it
      answers: this.answers.texts,
    }
  }
}
