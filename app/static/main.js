// Joins the page's parts. `connect` finds Python, on a server or in a worker (see link.js).
// `scope` is the document or, within somebody else's page, a shadow root.
import {Classroom} from "./classroom.js"
import {Cards} from "./cards.js"
import {bindControls, isField, settleFields} from "./controls.js"
import {bindFiles, download} from "./files.js"
import {bindForms} from "./forms.js"
import {Link} from "./link.js"
import {Outbox} from "./outbox.js"
import {Painter} from "./painter.js"
import {Pen} from "./pen.js"
import {Player} from "./player.js"
import {bindPointing} from "./pointing.js"
import {showRegions} from "./regions.js"

const LOST = "The connection is lost. Keep drawing: your work is safe in this page. Reconnecting…"
const UNKEPT = "This browser cannot keep your work over a reload. Use Export to save it."

export function start(scope, connect) {
  const root = scope.getElementById("applet")
  const [bannerText, bannerBar] = scope.getElementById("banner").children
  let learnLargestFile
  const largestFile = new Promise((resolve) => { learnLargestFile = resolve })

  const outbox = new Outbox(scope === document, (failed) => {
    root.toggleAttribute("data-unkept", failed)
    if (failed && root.dataset.link === "live") bannerText.textContent = UNKEPT
  })
  const classroom = scope === document ? new Classroom() : null
  outbox.greeting = () => classroom.greeting()
  const painter = new Painter(scope.getElementById("desk"))
  const player = new Player(scope, outbox, painter)
  const cards = new Cards(scope)
  const pen = new Pen(scope, outbox, post)

  function post(verb, args, ink) {
    player.beforeAction()
    outbox.post(verb, verb === "stroke" && classroom ? classroom.addressed(args) : args, ink)
  }

  function act(verb, args = {}) {
    pen.flush()
    if (verb === "open_dialog") player.pause() // what is shared or saved is what is on view
    if ((verb === "choose" && args.name === "tab") || ["go_to_step", "pin"].includes(verb)) player.finish()
    post(verb, args)
  }

  function update(message) {
    const {mode} = message
    learnLargestFile(mode.largestFile)
    showRegions(scope, message.regions)
    root.dataset.link = "live"
    root.className = mode.flags.join(" ")
    root.style.setProperty("--accent", mode.accent)
    root.style.setProperty("--history", mode.historyAccent)
    root.toggleAttribute("data-learning", mode.learning)
    if (outbox.pending.every((action) => action.do === "show_step")) {
      pen.setMode(mode)
      settleFields(scope)
    }
    if (message.points) painter.setPoints(message.points)
    player.update(message)
    cards.update()
    requestAnimationFrame(() => pen.refresh()) // with the frame in which Bokeh paints
    if (message.download) download(message.download)
    if (classroom?.update(message)) link.renew()
  }

  outbox.addEventListener("change", () => {
    root.toggleAttribute("data-waiting", outbox.waiting)
    root.toggleAttribute("data-drawn", outbox.awaits("stroke"))
  })
  if (scope === document) addEventListener("beforeunload", () => pen.flush(), {capture: true})
  else root.tabIndex = -1 // so that a click anywhere in it brings the keys here
  bindControls(scope, act)
  bindPointing(scope, outbox)
  bindFiles(scope, act, largestFile)
  bindForms(scope, act, largestFile)
  scope.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase()
    if (key === "escape" && root.matches(".projector:not(:has(dialog[open]))")) act("choose", {name: "projector", value: false})
    if (key === "escape" && root.querySelector("dialog[open]:not(:modal)")) act("open_dialog")
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return
    if (event.target.closest("dialog") || (isField(event.target) && event.target.type === "number")) return
    event.preventDefault()
    act(key === "y" || event.shiftKey ? "redo" : "undo")
  })

  let plot = null
  const link = new Link(connect, outbox, {
    update,
    connected: () => (plot ??= painter.embed(scope.getElementById("plot"))),
    link(state, reason = LOST) {
      root.dataset.link = state
      bannerText.textContent = reason
      bannerBar.removeAttribute("value")
    },
    progress(text, fraction) {
      bannerText.textContent = text
      bannerBar.value = fraction
    },
  })
}
