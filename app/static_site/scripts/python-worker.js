// Runs the applet's Python, off the page's thread so that drawing never waits for learning.
import {damaged, download, final, install} from "./archives.js"
import {ARCHIVES, ENVIRONMENT, LOCK, PYODIDE} from "./contents.js"

// Shares of the progress bar: the download's, and how much is done as each import begins.
const DOWNLOAD = 0.5
const IMPORTS = {"numpy": 0.6, "bokeh.models": 0.65, "panel": 0.77, "relay": 0.92}
const CHECK_MS = 1000

const progress = (text, fraction) => postMessage({progress: [text, fraction]})
const megabytes = (bytes) => (bytes / 1e6).toFixed(1)

function downloadAll() {
  const total = Object.values(ARCHIVES).reduce((sum, {size}) => sum + size, 0)
  let done = 0
  function arrived(size) {
    done += size
    const text = `Loading Python: ${megabytes(done)} of ${megabytes(total)} MB`
    progress(done < total ? text : "Starting Python…", DOWNLOAD * done / total)
  }
  return Object.fromEntries(
    Object.entries(ARCHIVES).map(([name, archive]) => [name, download(archive, arrived)]))
}

async function loadPython() {
  const {runtime, libraries, applet, lessons} = downloadAll()
  const scripts = ["pyodide.js", "pyodide.asm.js"].map((name) =>
    import(`${PYODIDE}/${name}`).catch(() => Promise.reject(damaged(name))))
  const [{loadPyodide}, {default: createPyodideModule}, own] = await Promise.race([
    Promise.all([...scripts, runtime]),
    // Python starts while the other archives arrive, but a failure of theirs must be heard.
    Promise.all([libraries, applet, lessons]).then(() => new Promise(() => {})),
  ])
  // Pyodide fetches its own files, with no progress, and fails on a host that mislabels them.
  // So it is given ours, and Python is left with no way to fetch anything else.
  const files = new Map(own)
  self.fetch = async (address) => new Response(files.get(String(address).split("/").pop()),
    {headers: {"Content-Type": "application/wasm"}})
  const pyodide = await loadPyodide({
    createPyodideModule,
    indexURL: new URL(PYODIDE, import.meta.url).href,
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

function send(patch, blocks) {
  const buffers = new Map()
  for (const [id, bytes] of Object.entries(blocks.toJs())) buffers.set(id, bytes.buffer)
  postMessage({patch, buffers}, [...buffers.values()])
}

async function startApplet(pyodide) {
  // Imports make little garbage, and looking for it slows them.
  pyodide.runPython("import gc, importlib; gc.disable(); importlib.invalidate_caches()")
  pyodide.pyimport("pcasom.app.page.host").prepare()
  for (const [name, fraction] of Object.entries(IMPORTS)) {
    progress("Starting the applet…", fraction)
    pyodide.pyimport(name)
  }
  const relay = pyodide.pyimport("relay").Relay(send)
  pyodide.runPython("gc.freeze(); gc.enable()")
  setInterval(() => relay.check(), CHECK_MS) // it also throws once Python itself has died
  onmessage = ({data}) => relay.receive(data)
  postMessage({document: relay.document_json})
}

loadPython()
  .then((pyodide) => startApplet(pyodide).catch(unable))
  .catch(({message, final}) => postMessage({failure: {message, final}}))
