// Runs the Python file that it is given under the Pyodide in the current folder.
// The second argument is Python's environment, as JSON.
import {readFileSync} from "node:fs"
import {pathToFileURL} from "node:url"

try {
  const {loadPyodide} = await import(pathToFileURL("pyodide/pyodide.mjs"))
  const pyodide = await loadPyodide({env: JSON.parse(process.argv[3])})
  pyodide.mountNodeFS("/packages", "packages")
  pyodide.mountNodeFS("/build", ".")
  pyodide.runPython(readFileSync(process.argv[2], "utf-8"))
} catch (error) {
  console.error(error.message)
  process.exitCode = 1
}
