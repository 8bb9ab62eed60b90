// Finds Python in a worker of this page. link.js says what `connect` must do.
import {asScript, download, final} from "./archives.js"
import {ARCHIVES} from "./contents.js"

const INCOMPLETE = "Part of this site could not be loaded. Check the connection and reload the page."
const DYING = "Python keeps stopping on this scene. Open the applet in a new tab to start afresh."
const MOST_DEATHS = 3
const DEATHS_MS = 120_000
const here = (address) => new URL(address, import.meta.url)

let deaths = []

async function loadBokeh() {
  const [[, script]] = await download(ARCHIVES.bokeh, () => {})
  await new Promise((onload, onerror) =>
    document.head.append(Object.assign(document.createElement("script"), {src: asScript(script), onload, onerror})))
}

function started(worker, progress) {
  return new Promise((resolve, reject) => {
    worker.onerror = () => reject(final(INCOMPLETE))
    worker.onmessage = ({data}) => {
      if (data.progress) progress(...data.progress)
      else if (data.failure) reject(Object.assign(new Error(), data.failure))
      else resolve()
    }
  })
}

// Plain HTTP has no service workers, and a frame may be refused one. The applet needs none.
async function keepForOffline() {
  try {
    await navigator.serviceWorker.register(here("../service-worker.js"))
  } catch {}
}

export async function connect({heard, lost, progress}) {
  // Each new Python is given the same work, which may be what kills it.
  deaths = deaths.filter((time) => performance.now() - time < DEATHS_MS)
  if (deaths.length >= MOST_DEATHS) throw final(DYING)
  const worker = new Worker(here("python-worker.js"), {type: "module"})
  await Promise.all([started(worker, progress), globalThis.Bokeh ?? loadBokeh()]).catch((error) => {
    worker.terminate()
    throw error
  })
  worker.onmessage = ({data}) => heard(data)
  worker.onerror = () => {
    worker.onerror = null
    deaths.push(performance.now())
    lost()
  }
  keepForOffline()
  return {send: (text) => worker.postMessage(text), close: () => worker.terminate(), unwatched: true}
}
