// Joins the page's parts. `connect` finds Python, on a server or in a worker (see link.js).
// `scope` is the document or, within somebody else's page, a shadow root.
import {Banner} from "./banner.js"
import {Classroom} from "./classroom.js"
import {Cards} from "./cards.js"
import {bindControls, hasOwnUndo, settleFields} from "./controls.js"
import {guardDoubleClicks} from "./double-clicks.js"
import {bindFiles, download} from "./files.js"
import {bindForms} from "./forms.js"
import {Keeping} from "./keeping/keeping.js"
import {sceneFile} from "./keeping/scene-file.js"
import {Link} from "./link.js"
import {Painter} from "./painter.js"
import {Pen} from "./pen.js"
import {Player} from "./player.js"
import {bindPointing} from "./pointing.js"
import {Refusals} from "./refusals.js"
import {showRegions} from "./regions.js"

export function start(scope, connect) {
  const root = scope.getElementById("applet")
  const banner = new Banner(root)
  let learnLargestFile
  const largestFile = new Promise((resolve) => { learnLargestFile = resolve })

  const classroom = scope === document ? new Classroom() : null
  const keeping = new Keeping(scope, banner, () => classroom.greeting())
  const {outbox} = keeping
  const refusals = new Refusals(scope)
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
    keeping.update(message)
    refusals.note(outbox.accept(message), message.refused)
    refusals.hide()
    showRegions(scope, message.regions)
    banner.save = () => download(sceneFile(outbox.work))
    banner.link("live")
    root.className = mode.flags.join(" ")
    root.style.setProperty("--accent", mode.accent)
    root.style.setProperty("--history", mode.historyAccent)
    root.toggleAttribute("data-learning", mode.learning)
    if (outbox.pending.every((action) => action.do === "show_step")) {
      pen.setMode(mode)
      settleFields(scope)
    }
    refusals.show()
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
  guardDoubleClicks(scope)
  bindControls(scope, act)
  bindPointing(scope, outbox)
  bindFiles(scope, act, largestFile)
  bindForms(scope, act, largestFile)
  scope.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase()
    if (key === "escape" && root.matches(".projector:not(:has(dialog[open]))")) act("choose", {name: "projector", value: false})
    if (key === "escape" && root.querySelector("dialog[open]:not(:modal)")) act("open_dialog")
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return
    if (event.target.closest("dialog") || hasOwnUndo(event.target)) return
    event.preventDefault()
    act(key === "y" || event.shiftKey ? "redo" : "undo")
  })

  let plot = null
  const link = new Link(connect, outbox, {
    update,
    connected: () => (plot ??= painter.embed(scope.getElementById("plot"))),
    link: (state, reason) => banner.link(state, reason),
    progress: (text, fraction) => banner.progress(text, fraction),
  })
}
