// Tells Python where the pointer rests on a picture that asks for it, one place at a time.
export function bindPointing(scope, outbox) {
  let wanted = null
  const tell = () => {
    if (!wanted || !outbox.online || outbox.awaits(wanted.verb)) return
    const {verb, place} = wanted
    wanted = null
    outbox.post(verb, {place})
  }
  const follow = (event) => {
    const picture = event.target.closest?.("svg[data-pointing]")
    // A finger that lifts leaves its place lit, or nobody could read what it hid.
    const leaves = event.type === "pointerout"
    if (!picture || (leaves && (event.pointerType === "touch" || picture.contains(event.relatedTarget)))) return
    const {x, y} = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse())
    wanted = {verb: picture.dataset.pointing, place: leaves ? null : [x, y]}
    tell()
  }
  for (const type of ["pointerdown", "pointermove", "pointerout"]) scope.addEventListener(type, follow)
  outbox.addEventListener("change", () => queueMicrotask(tell))
}
