// Keeps the cards beside the desk in view, and enlarges one for the back of the room.
const ASKED = ".lesson :is(.choices, .checklist, .one-field)"
const FIGURES = ".lesson .one-field, :is(#pictures, #study) > .card, #details [data-figure]"
const FILL = 0.94
const SMALLEST_FIT = 0.6

export class Cards {
  #known = new Set()
  #enlarged = null
  #turn = null

  constructor(scope) {
    this.root = scope.getElementById("applet")
    this.side = scope.querySelector(".side")
    this.root.addEventListener("click", ({target}) => {
      const card = target.closest("[data-enlarge]")?.closest(".card")
      if (card) this.#enlarge(card.ariaLabel === this.#enlarged ? null : card.ariaLabel)
      else if (target === this.side && this.#enlarged) this.#enlarge(null) // the backdrop
    })
    this.root.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#enlarged) return
      event.stopPropagation()
      this.#enlarge(null)
    })
    const refit = () => {
      this.#fitFormula()
      this.#fitPictures()
      this.#place()
    }
    for (const element of [this.root, this.side]) new ResizeObserver(() => requestAnimationFrame(refit)).observe(element)
  }

  // Call after the regions have changed.
  update() {
    const named = (figure) => figure.dataset.figure ?? figure.ariaLabel ?? figure.className
    const figures = [...this.side.querySelectorAll(FIGURES)].filter((figure) => figure.offsetHeight !== 0)
    const fresh = figures.find((figure) => !this.#known.has(named(figure)))
    this.#known = new Set(figures.map(named))
    this.#fitFormula()
    this.#fitPictures()
    const turn = this.side.querySelector(".lesson")?.dataset.turn
    if (turn && turn !== this.#turn) this.#revealLesson()
    else if (fresh) this.#reveal(fresh)
    this.#turn = turn
    if (this.#enlarged) this.#place()
  }

  // Nobody scrolls a projector, so a picture that is too tall for it is made smaller.
  #fitPictures() {
    const room = this.root.matches(".projector") ? this.side.clientHeight : Infinity
    for (const card of this.side.querySelectorAll("#pictures > .card")) {
      card.style.setProperty("--fit", Math.min(1, Math.max(room / card.offsetHeight, SMALLEST_FIT)))
    }
  }

  // MathML does not wrap, so a long formula is made smaller.
  #fitFormula() {
    const formula = this.side.querySelector("#formula")
    if (!formula) return
    formula.style.fontSize = ""
    const widest = Math.max(...[...formula.children].map((line) => line.scrollWidth))
    if (widest > formula.clientWidth) formula.style.fontSize = `${(0.97 * formula.clientWidth) / widest}em`
  }

  get #scroller() {
    return [this.side, this.side.parentElement].find((each) => each.scrollHeight > each.clientHeight)
  }

  // The card has new words, which are read from their beginning.
  #revealLesson() {
    if (this.#scroller) this.#scroller.scrollTop = 0
    this.#revealToggles()
    const asked = this.side.querySelector(ASKED)
    if (asked) this.#reveal(asked, this.side.querySelector(".lesson :is(.question, .task)") ?? asked)
  }

  // On a phone they are in a row that slides sideways.
  #revealToggles() {
    const needed = this.side.querySelector("[data-overlays]")?.dataset.overlays.split(" ") ?? []
    const row = this.root.querySelector("#why .card")
    const toggle = [...row?.querySelectorAll("button") ?? []].find(({dataset}) => needed.includes(JSON.parse(dataset.args).name))
    if (toggle) row.scrollLeft += toggle.getBoundingClientRect().left - row.getBoundingClientRect().left - 24
  }

  // As much as fits, from `first` down. Not scrollIntoView, which would also scroll the page round an embed.
  #reveal(figure, first = figure) {
    const scroller = this.#scroller
    if (!scroller) return
    const box = (element) => element.getBoundingClientRect()
    const stuck = [...scroller.children].filter((each) => getComputedStyle(each).position === "sticky")
    const top = Math.max(box(scroller).top, ...stuck.map((each) => box(each).bottom))
    const below = Math.max(box(figure).bottom + 8 - box(scroller).bottom, 0)
    scroller.scrollTop += Math.min(below, box(first).top - top)
  }

  #enlarge(name) {
    this.#enlarged = name
    this.#place()
  }

  #place() {
    const cards = [...this.side.querySelectorAll(".card")]
    const card = cards.find((each) => each.ariaLabel === this.#enlarged && this.#enlarged)
    if (!card) this.#enlarged = null
    for (const each of cards) {
      each.toggleAttribute("data-enlarged", each === card)
      each.querySelector("[data-enlarge]")?.setAttribute("aria-pressed", each === card)
    }
    if (!card) return
    const room = Math.min(this.root.offsetWidth / card.offsetWidth, this.root.offsetHeight / card.offsetHeight)
    this.side.style.setProperty("--enlarged", FILL * room)
  }
}
