// Shows the HTML that Python's views write. It edits in place, so focus and scrolling survive.
import morphdom from "./vendor/morphdom.js"

export function showRegions(scope, regions) {
  const lineage = []
  for (let at = document.hasFocus() && scope.activeElement; at; at = at.parentElement) lineage.push(at)
  for (const [name, html] of Object.entries(regions)) {
    const fresh = Object.assign(document.createElement("div"), {innerHTML: html})
    morphdom(scope.getElementById(name), fresh, {childrenOnly: true, getNodeKey, onBeforeElUpdated})
  }
  showDialog(scope)
  if (lineage.length && !lineage[0].isConnected) refocus(lineage)
}

// A field keeps what was typed into it, so it may only become the same field again.
const getNodeKey = (node) =>
  node.matches?.("[data-do]:is(input, select, textarea)") ? node.dataset.do + node.dataset.args : node.id

function onBeforeElUpdated(old, fresh) {
  if (old.matches("[type=file], textarea:focus")) return false
  // What Python has yet to hear of stays, until controls.js settles the fields.
  if (old.checked !== old.defaultChecked) fresh.checked = old.checked
  else if (old.matches("input, textarea") && old.value !== old.defaultValue) fresh.value = old.value
  if (old.matches(":focus[tabindex]") && !fresh.hasAttribute("tabindex")) fresh.tabIndex = old.tabIndex
  return true
}

// A modal dialog would block the whole of somebody else's page, so there it blocks only the applet.
function showDialog(scope) {
  const dialog = scope.getElementById("dialog")
  const wanted = dialog.firstChild !== null
  if (wanted === dialog.open) return
  if (scope !== document) for (const part of scope.querySelectorAll("#applet > :is(header, main)")) part.inert = wanted
  if (!wanted) dialog.close()
  else if (scope === document) dialog.showModal()
  else dialog.show()
}

// A keyboard user must not be thrown back to the top of the page when a control goes away.
function refocus(lineage) {
  if (document.activeElement !== document.body) return
  const nearest = lineage.find((element) => element.isConnected)
  nearest.tabIndex = -1
  nearest.focus({preventScroll: true})
}
