// The first half of a double click may close a dialog or change a card. The second half was
// aimed at the same thing, so it must not land on whatever has taken its place.
const DOUBLE_MS = 500
const REACH = 24 // pixels, for a finger

const nameOf = (target) => {
  const control = target.closest("button, a, label, summary")
  return control ? `${control.dataset.do} ${control.ariaLabel ?? control.textContent}` : target.id
}

export function guardDoubleClicks(scope) {
  let first = null
  const swallow = (event) => {
    event.preventDefault()
    event.stopImmediatePropagation()
  }
  scope.addEventListener("click", (event) => {
    const {target, detail, timeStamp, clientX, clientY} = event
    // A main button acts once in any case: Learn would turn into Stop.
    if (detail > 1 && first && (first.name !== nameOf(target) || target.closest(".primary"))) swallow(event)
    else first = detail ? {name: nameOf(target), timeStamp, clientX, clientY} : null
  }, {capture: true})
  // The desk acts on the press, which carries no count of clicks.
  scope.addEventListener("pointerdown", (event) => {
    if (event.target.id !== "desk" || !first || first.name === "desk") return
    const near = Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < REACH
    if (near && event.timeStamp - first.timeStamp < DOUBLE_MS) swallow(event)
  }, {capture: true})
}
