// Runs the applet's Python, off the page's thread so that drawing never waits for learning.
import {asScript, download, final, install} from "./archives.js"
import {ARCHIVES, ENVIRONMENT, LOCK} from "./contents.js"

// Shares of the progress bar: the download's, and how much is done as each import begins.
const DOWNLOAD = 0.5
const IMPORTS = {"numpy": 0.75, "relay": 0.92}

const progress = (text, fraction) => postMessage({progress: [text, fraction]})
const megabytes = (bytes) => (bytes / 1e6).toFixed(1)

function downloadAll() {
  const {bokeh: _forThePage, ...archives} = ARCHIVES
  const total = Object.values(archives).reduce((sum, {size}) => sum + size, 0)
  let done = 0
  function arrived(size) {
    done += size
    const text = `Loading Python: ${megabytes(done)} of ${megabytes(total)} MB`
    progress(done < total ? text : "Starting Python…", DOWNLOAD * done / total)
  }
  return Object.fromEntries(
    Object.entries(archives).map(([name, archive]) => [name, download(archive, arrived)]))
}

async function loadPython() {
  const {runtime, libraries, applet, lessons} = downloadAll()
  const files = new Map(await Promise.race([
    runtime,
    // Python starts while the other archives arrive, but a failure of theirs must be heard.
    Promise.all([libraries, applet, lessons]).then(() => new Promise(() => {})),
  ]))
  const [{loadPyodide}, {default: createPyodideModule}] =
    await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(asScript(files.get(name))))).catch(unable)
  // Pyodide fetches its own files, with no progress, and fails on a host that mislabels them.
  // So it is given ours, and Python is left with no way to fetch anything else.
  self.fetch = async (address) => new Response(files.get(String(address).split("/").pop()),
    {headers: {"Content-Type": "application/wasm"}})
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: LOCK,
    env: ENVIRONMENT,
  }).catch(unable)
  install(pyodide.FS, "/packages", [...await libraries, ...await applet])
  install(pyodide.FS, "/lessons", await lessons ?? [])
  return pyodide
}

function unable(error) {
  console.error(error)
  throw final("Python could not start in this browser. Close other tabs and reload, " +
    "or try a recent Chrome, Edge, Firefox or Safari.")
}

// One turn a task, so that the page's messages are read between the slices of a long run.
// A turn that throws ends this worker, and the page gives its work to another.
function serve({visit, hear}) {
  const {port1: due, port2: again} = new MessageChannel()
  let waiting = false
  function wake() {
    if (waiting || !visit.has_work) return
    waiting = true
    again.postMessage(null)
  }
  due.onmessage = () => {
    waiting = false
    const reply = visit.turn()
    if (reply) {
      const {json, block} = reply.toJs()
      reply.destroy()
      postMessage({json, block: block?.buffer})
    }
    wake()
  }
  onmessage = ({data}) => {
    hear(data)
    wake()
  }
}

async function startApplet(pyodide) {
  // Imports make little garbage, and looking for it slows them.
  pyodide.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()")
  for (const [name, fraction] of Object.entries(IMPORTS)) {
    progress("Starting the applet…", fraction)
    pyodide.pyimport(name)
  }
  serve(pyodide.pyimport("relay"))
  pyodide.runPython("gc.freeze(); gc.enable()")
  postMessage({})
}

loadPython()
  .then((pyodide) => startApplet(pyodide).catch(unable))
  .catch(({message, final}) => postMessage({failure: {message, final}}))
