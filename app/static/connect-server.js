// Opens a session on the server that sent this page.
import {classCode} from "./classroom.js"

const TIMEOUT_MS = 20_000
const tokenOf = (page) => page.querySelector("meta[name=session-token]").content
const releaseOf = (page) => page.querySelector("script[src]").getAttribute("src")

let firstToken = tokenOf(document)

// Under `panel serve` a token opens one session and expires, so a later connection needs a new page.
async function freshToken() {
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  const response = await fetch(location.pathname, {cache: "no-store", signal})
  const page = new DOMParser().parseFromString(await response.text(), "text/html")
  const token = tokenOf(page) // throws for a proxy's error page or a Wi-Fi sign-in page
  // After an upgrade these scripts may not suit the server. A reload is safe if the work is kept.
  if (releaseOf(page) !== releaseOf(document) && !document.querySelector("[data-unkept]")) location.reload()
  return token
}

export async function connect({heard, lost}) {
  const spare = firstToken
  firstToken = null
  const token = spare ?? await freshToken()
  const address = `${location.origin.replace("http", "ws")}${location.pathname.replace(/\/$/, "")}/ws?class=${classCode()}`
  const opening = Bokeh.require("client/connection").pull_session(address, token)
  const session = await new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      opening.then((late) => late.close(), () => {})
      reject(new Error("The server did not answer."))
    }, TIMEOUT_MS)
    opening.then(resolve, reject).finally(() => clearTimeout(timer))
  })
  session.document.on_event("connection_lost", lost)
  const mount = Object.assign(document.body.appendChild(document.createElement("div")), {hidden: true})
  const bridged = new Promise((resolve) => mount.addEventListener("bridge", resolve))
  const views = await Bokeh.embed.add_document_standalone(session.document, mount)
  const {detail: model} = await bridged
  model.on("msg:custom", heard)
  function close() {
    session.close()
    views.clear() // Panel finds a view by its id, and the next session may use the same ids
    mount.remove()
  }
  return {send: model.send_msg, close}
}
