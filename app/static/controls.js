// Turns events on the controls of views/controls.py into actions.
const TYPING_PAUSE_MS = 300
const typing = new WeakSet()

let clicked = null

// A button has the focus after a click too, but then the arrows and Space belong to the history.
export const wasClicked = (button) => button === clicked

function valueOf(field) {
  if (field.type === "checkbox") return field.checked
  if (field.type !== "number" && field.type !== "range") return field.value
  if (field.value !== "") return field.valueAsNumber
  return field.placeholder === "auto" ? null : ""
}

const argumentsOf = (control) => JSON.parse(control.dataset.args ?? "{}")

export const isField = (element) => element.matches("input, select, textarea")

// Ctrl+Z belongs to a text, and to a number that has yet to be entered.
export const hasOwnUndo = (element) => element.matches("textarea, [type=text]") || (element.type === "number" && typing.has(element))

export function bindControls(scope, act) {
  scope.addEventListener("pointerdown", ({target}) => { clicked = target.closest("button") })
  scope.addEventListener("focusout", ({target}) => { if (target === clicked) clicked = null })
  scope.addEventListener("click", ({target}) => {
    if (target.matches("#dialog, #applet:has(dialog[open])")) act("open_dialog") // the backdrop
    const control = target.closest("[data-do]")
    if (!control || isField(control)) return
    act(control.dataset.do, argumentsOf(control))
    if ("fullscreen" in control.dataset) fillScreen(scope, argumentsOf(control).value ?? true)
  })
  const send = (field) => act(field.dataset.do, {...argumentsOf(field), value: valueOf(field)})
  // Chromium drops a comma from a number field, which would turn 0,05 into 5.
  scope.addEventListener("beforeinput", (event) => {
    if (!event.target.matches("[type=number][step=any]") || !event.data?.includes(",")) return
    event.preventDefault()
    document.execCommand("insertText", false, event.data.replaceAll(",", "."))
  })
  // A slider shows its effect as it moves, as fast as Python answers.
  let sliding = null
  const slide = (slider) => {
    cancelAnimationFrame(sliding)
    if (!typing.has(slider)) return
    if (slider.closest("[data-waiting]")) sliding = requestAnimationFrame(() => slide(slider))
    else send(slider)
  }
  let pause = null
  const sendWritten = () => {
    const box = scope.activeElement
    if (box?.matches("textarea[data-do]") && typing.has(box)) send(box)
  }
  // Captured, so that the last words are in the work before keeping/ saves it.
  for (const leaving of scope === document ? ["beforeunload", "pagehide", "visibilitychange"] : []) {
    addEventListener(leaving, sendWritten, {capture: true})
  }
  scope.addEventListener("input", ({target}) => {
    typing.add(target)
    if ("eager" in target.dataset) slide(target)
    if (!target.matches("textarea[data-do]")) return
    clearTimeout(pause) // written answers are kept as they are typed
    pause = setTimeout(sendWritten, TYPING_PAUSE_MS)
  })
  scope.addEventListener("focusout", ({target}) => typing.delete(target))
  scope.addEventListener("change", ({target}) => {
    typing.delete(target)
    if (target.dataset.do) send(target)
  })
  scope.getElementById("dialog").addEventListener("cancel", () => act("open_dialog"))
  scope.getElementById("tabs").addEventListener("keydown", moveBetweenTabs)
}

function fillScreen(scope, on) {
  if (on) (scope.host ?? scope.documentElement).requestFullscreen?.().catch(() => {}) // a frame may not be let
  else if (scope.fullscreenElement) document.exitFullscreen()
}

function moveBetweenTabs(event) {
  const tabs = [...event.currentTarget.children]
  const at = tabs.indexOf(event.target)
  const to = {ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1}[event.key]
  if (to === undefined || wasClicked(event.target)) return
  event.preventDefault()
  tabs.at(to).focus()
  tabs.at(to).click()
}

// Once Python has answered everything, fields show its values, so a refused entry goes back.
export function settleFields(scope) {
  for (const field of scope.querySelectorAll(":is(input, select)[data-do], input[readonly]")) {
    if (typing.has(field)) continue
    if (field.type === "checkbox") field.checked = field.defaultChecked
    else if (field.options) for (const option of field.options) option.selected = option.defaultSelected
    else if (field.value !== field.defaultValue) field.value = field.defaultValue
  }
}
