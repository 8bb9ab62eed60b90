// A refused number goes back to the value in force, and the reason stays beside its field.
const NUMBERS = "input[type=number][data-do]"

const keyOf = (verb, {value: _, ...others}) => verb + JSON.stringify(others)
const keyOfField = ({dataset}) => keyOf(dataset.do, JSON.parse(dataset.args ?? "{}"))

export class Refusals {
  #reasons = new Map()

  constructor(scope) {
    this.scope = scope
    const withdraw = ({target}) => target.matches(NUMBERS) && this.#reasons.delete(keyOfField(target)) && this.show()
    scope.addEventListener("input", withdraw)
    scope.addEventListener("click", ({target}) => {
      if (target.matches(".field-refusal")) withdraw({target: target.field})
    })
    new ResizeObserver(() => this.show()).observe(scope.getElementById("applet"))
  }

  // `refused` has the reasons, by the numbers of the `answered` actions.
  note(answered, refused) {
    for (const {number, do: verb, args} of answered) {
      if (!("value" in args)) continue
      const typed = args.value === "" ? "That" : args.value
      if (refused[number]) this.#reasons.set(keyOf(verb, args), {text: `${typed} was not used. ${refused[number]}`})
      else this.#reasons.delete(keyOf(verb, args))
    }
  }

  // Python's HTML knows nothing of these, so they make way while it is patched.
  hide() {
    for (const note of this.scope.querySelectorAll(".field-refusal")) note.remove()
  }

  show() {
    this.hide()
    if (!this.#reasons.size) return
    const fields = new Map([...this.scope.querySelectorAll(NUMBERS)].map((field) => [keyOfField(field), field]))
    for (const [key, reason] of this.#reasons) {
      const field = fields.get(key)
      // It lapses with its field, or when a slider or Undo has changed the value.
      if (!field || (reason.inForce ??= field.defaultValue) !== field.defaultValue) {
        this.#reasons.delete(key)
        continue
      }
      const note = Object.assign(document.createElement("p"), {className: "field-refusal", title: "Dismiss", textContent: reason.text, field})
      field.closest("label").after(note)
      const room = this.scope.getElementById("applet").getBoundingClientRect().right - field.getBoundingClientRect().left
      note.style.left = `${field.offsetLeft - Math.max(note.offsetWidth + 8 - room, 0)}px`
      note.style.top = `${field.offsetTop + field.offsetHeight}px`
    }
  }
}
