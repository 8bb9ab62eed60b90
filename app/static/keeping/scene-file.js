// A scene file written with no Python. It lists the actions that Python had yet to hear of.
import {base64} from "../wire.js"

const OPENING = '{"pending":'
// A file may come from anybody, so it can only work on the desk.
const ON_THE_DESK = new Set([
  "stroke", "choose", "undo", "redo", "add_random", "clear_all", "scatter_all", "load_standard", "standardise",
  "set_nodes", "set_option", "set_rule", "set_placing", "random_init", "pca_init", "remove_init", "learn", "restart",
  "pin", "show_step",
])

export function sceneFile(work) {
  const scene = JSON.parse(work.scene)
  const pending = work.pending.filter((action) => ON_THE_DESK.has(action.do)).map(({do: verb, args}) => [verb, args])
  while (["undo", "redo"].includes(pending[0]?.[0])) pending.shift() // their steps are not in the file
  const text = JSON.stringify({pending, ...scene, data: {...scene.data, packed: base64(work.points)}})
  return {name: "scene.json", media_type: "application/json", text}
}

// As [verb, arguments] pairs. Python names whatever is wrong with a file.
export async function pendingIn(file) {
  try {
    if (await file.slice(0, OPENING.length).text() !== OPENING) return []
    return JSON.parse(await file.text()).pending.filter(([verb]) => ON_THE_DESK.has(verb))
  } catch {
    return []
  }
}
