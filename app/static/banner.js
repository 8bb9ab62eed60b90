// The message over the desk: the state of the line, of the browser's storage, or an offer.
const LOST = "The connection is lost. Keep drawing: your work is safe. Reconnecting…"
const LOST_AND_UNKEPT = "The connection is lost. Keep drawing, but do not reload or close this page. Reconnecting…"
const UNKEPT = "This browser cannot keep your work once you leave this page. Save it as a file."

export class Banner {
  #reason = null
  #offer = null
  #unkept = false
  #warned = false

  // `save` writes a scene file. It is null until there is a scene.
  save = null

  constructor(root) {
    const element = root.querySelector("#banner")
    const [text, bar] = element.children
    const row = element.appendChild(Object.assign(document.createElement("div"), {className: "buttons"}))
    Object.assign(this, {root, element, text, bar, row})
  }

  link(state, reason = null) {
    if (state === this.root.dataset.link && !reason) return
    this.root.dataset.link = state
    this.#reason = reason
    this.bar.removeAttribute("value")
    this.#draw()
  }

  progress(text, fraction) {
    this.text.textContent = text
    this.bar.value = fraction
  }

  unkept(failing) {
    if (failing === this.#unkept) return
    this.root.toggleAttribute("data-unkept", this.#unkept = failing)
    this.#warned = false
    this.#draw()
  }

  // `buttons` are functions by their labels. With no `text`, the offer is withdrawn.
  offer(text = null, buttons = {}, field = null) {
    if (!text && !this.#offer) return
    this.#offer = text && [text, buttons, field]
    this.#draw()
  }

  #draw() {
    const state = this.root.dataset.link
    if (state === "connecting") return
    const saving = this.save ? {"Save scene file": this.save} : {}
    this.element.hidden = false
    if (state !== "live") this.#show(this.#reason ?? (this.#unkept ? LOST_AND_UNKEPT : LOST), saving)
    else if (this.#offer) this.#show(...this.#offer, () => (this.#offer = null))
    else if (this.#unkept && !this.#warned) this.#show(UNKEPT, saving, null, () => (this.#warned = true))
    else this.element.hidden = true
  }

  // With `dismiss` it can be closed, and any of its buttons closes it.
  #show(text, buttons, field = null, dismiss = null) {
    const button = ([label, act]) => Object.assign(document.createElement("button"), {
      type: "button", className: "small", textContent: label,
      onclick: () => {
        dismiss?.()
        this.#draw()
        act()
      },
    })
    const all = Object.entries(dismiss ? {...buttons, Dismiss() {}} : buttons)
    this.text.textContent = text
    this.row.replaceChildren(...(field ? [field] : []), ...all.map(button))
    this.element.classList.toggle("offer", this.root.dataset.link === "live" && this.#offer !== null)
  }
}
