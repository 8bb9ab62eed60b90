// Shows the HTML that Python's views write. It edits in place, so focus and scrolling survive.
export function showRegions(regions) {
  const lineage = []
  for (let at = document.hasFocus() && document.activeElement; at; at = at.parentElement) lineage.push(at)
  for (const [name, html] of Object.entries(regions)) {
    const template = document.createElement("template")
    template.innerHTML = html
    morphChildren(document.getElementById(name), template.content)
  }
  const dialog = document.getElementById("dialog")
  if (dialog.firstChild && !dialog.open) dialog.showModal()
  if (!dialog.firstChild && dialog.open) dialog.close()
  if (lineage.length && !lineage[0].isConnected) refocus(lineage)
}

// A keyboard user must not be thrown back to the top of the page when a control goes away.
function refocus(lineage) {
  if (document.activeElement !== document.body) return
  const nearest = lineage.find((element) => element.isConnected)
  nearest.tabIndex = -1
  nearest.focus({preventScroll: true})
}

// A field keeps what was typed into it, so it may only become the same field again.
const kind = (node) =>
  node.nodeName + (node.matches?.("input, select, textarea") ? node.id + node.dataset.do + node.dataset.args : "")

function morphChildren(parent, model) {
  const wanted = [...model.childNodes]
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove()
  wanted.forEach((fresh, index) => {
    const old = parent.childNodes[index]
    if (!old) parent.append(fresh)
    else if (kind(old) !== kind(fresh)) old.replaceWith(fresh)
    else if (old.nodeType === Node.ELEMENT_NODE) morph(old, fresh)
    else if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue
  })
}

function morph(old, fresh) {
  for (const name of old.getAttributeNames()) {
    const holdsFocus = name === "tabindex" && old === document.activeElement
    if (!fresh.hasAttribute(name) && !holdsFocus) old.removeAttribute(name)
  }
  for (const {name, value} of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  }
  morphChildren(old, fresh)
}
