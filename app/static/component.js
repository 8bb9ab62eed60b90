// The browser half of applet.py: the applet in a shadow root, within somebody else's page.
import {start} from "./main.js"

export function show(model, element, html) {
  const scope = element.attachShadow({mode: "open"})
  scope.innerHTML = html
  // Or a notebook would take Ctrl+Z, the arrows and the letters for its own commands.
  for (const type of ["keydown", "paste"]) scope.addEventListener(type, (event) => event.stopPropagation())

  // One applet may be on view several times, and Panel sends every reply to each view.
  const view = Math.random().toString(36).slice(2)
  let hear = null
  model.on("msg:custom", ([addressee, message]) => addressee === view && hear(message))
  start(scope, async ({heard}) => {
    hear = heard
    return {send: (text) => model.send_msg([view, text]), close() {}, unwatched: true}
  })
  model.on("remove", () => model.send_msg([view, null]))
}
