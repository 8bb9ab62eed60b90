// Keeps the cards beside the desk in view, and enlarges one for the back of the room.
const FIGURES = ".lesson .choices, .lesson .checklist, :is(#pictures, #study) > .card, #details [data-figure]"
const FILL = 0.94
const SMALLEST_FIT = 0.6

export class Cards {
  #known = new Set()
  #enlarged = null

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
    const figures = [...this.side.querySelectorAll(FIGURES)]
    const fresh = figures.find((figure) => !this.#known.has(named(figure)))
    this.#known = new Set(figures.map(named))
    this.#fitFormula()
    this.#fitPictures()
    if (fresh) this.#reveal(fresh)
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

  // Not scrollIntoView, which would also scroll the page round an embedded applet.
  #reveal(figure) {
    const scroller = [this.side, this.side.parentElement].find((each) => each.scrollHeight > each.clientHeight)
    if (!scroller) return
    const [inner, outer] = [figure, scroller].map((element) => element.getBoundingClientRect())
    const below = Math.max(inner.bottom + 8 - outer.bottom, 0)
    scroller.scrollTop += Math.min(below, inner.top - outer.top)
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
