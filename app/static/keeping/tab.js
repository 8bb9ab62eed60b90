// Knows which work belongs to this tab or frame, through Reload, Back and Forward.
//
// The history entry holds the work's id. An error page, or the reload of a course page, drops
// that entry, so sessionStorage holds the id too.
import {attempt, SITE} from "./store.js"
import {Work} from "./work.js"

const framed = window.parent !== window

function framePath() {
  const path = []
  for (let frame = window; frame !== frame.parent; frame = frame.parent) {
    let index = 0
    while (index < frame.parent.length && frame.parent[index] !== frame) index++
    path.push(index)
  }
  return path
}

// The same for every visit to this address, or to this frame of this course page.
export const place = () => `${framed ? `${framePath()} ${document.referrer} ` : ""}${SITE}/${location.search}${location.hash}`
export const isPlainAddress = () => !framed && !location.search && !location.hash

// What this tab last had at this address, if it is coming back there and not arriving anew.
function claimOnReturn() {
  const claim = attempt(() => JSON.parse(sessionStorage.getItem(`pcasom ${place()}`)) ?? {})
  const reloaded = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type)
  if (reloaded || (framed && attempt(() => new URL(document.referrer).pathname.length > 1))) return claim
  // The reload of an error page or of a course page counts as arriving, but adds no entry. A site
  // may tell its frames only its origin, and then this could be another of its pages.
  return claim?.entries === history.length ? {...claim, borrowed: claim.borrowed || framed} : null
}

// Version 1 kept a frame's work in sessionStorage.
const firstVersionKey = () => `pcasom ${framePath()} ${document.referrer} ${location.href}`
const firstVersionWork = () => framed && attempt(() => {
  const kept = JSON.parse(sessionStorage.getItem(firstVersionKey()))
  return {...kept, points: Uint8Array.from(atob(kept.points), (byte) => byte.charCodeAt(0))}
})

export class Tab {
  work = null
  #uncarried = false
  #visited = new Map() // by id: Back and Forward within this page need not wait for the store

  // `show` is given the work, now and whenever another takes its place.
  constructor(store, show) {
    Object.assign(this, {store, show})
    this.#enter(true)
    addEventListener("popstate", () => this.#enter(false))
    addEventListener("pageshow", ({persisted}) => persisted && this.#claim())
    for (const leaving of ["pagehide", "beforeunload"]) addEventListener(leaving, () => this.#leave())
    document.addEventListener("visibilitychange", () => document.hidden && this.#leave())
    store.addEventListener("settled", () => this.#settled())
    store.addEventListener("emptied", () => this.#visited.forEach((work) => work.unsave()))
    // A duplicated tab has the same id, and the two must not write over each other.
    store.addEventListener("claimed", ({detail: id}) => id === this.work.id && this.branch())
  }

  save() {
    if (!this.work.touched || this.work.loading || this.work.borrowed) return
    this.#uncarried = true
    this.work.save(this.store, place())
  }

  branch() {
    this.#visited.delete(this.work.id)
    this.work.branch()
    this.#claim()
    this.save()
  }

  open(work) {
    this.work = work
    this.#claim()
    this.show(work)
    this.save()
  }

  #enter(opening) {
    const {entry: id, borrowed = false} = (history.state?.entry ? history.state : opening && claimOnReturn()) || {}
    if (this.#visited.has(id)) return this.open(this.#visited.get(id))
    const work = new Work()
    const carried = history.state?.pcasom ?? (opening && firstVersionWork())
    if (id) Object.assign(work, {id, borrowed})
    if (carried) work.resume(carried)
    else if (id) {
      work.loading = work.load(this.store).then((found) => {
        work.loading = null
        if (!found && work === this.work) this.branch() // a read that failed must not end in a write over it
      })
    }
    this.open(work)
  }

  #claim() {
    const {id: entry, borrowed} = this.work
    this.#visited.set(entry, this.work)
    if (history.state?.entry !== entry) attempt(() => history.replaceState({entry, borrowed}, ""))
    attempt(() => sessionStorage.setItem(`pcasom ${place()}`, JSON.stringify({entry, borrowed, entries: history.length})))
    if (!borrowed) this.store.announce("claimed", entry)
  }

  #leave() {
    if (!this.store.behind) return
    this.store.flush()
    this.#carry()
  }

  // What the store has not confirmed rides in the history entry, where version 1 kept everything.
  #carry() {
    const {id: entry, snapshot, touched, loading, borrowed} = this.work
    if (!this.#uncarried || !touched || loading || borrowed) return
    this.#uncarried = false
    const write = (undo) => attempt(() => history.replaceState({entry, pcasom: {...snapshot, undo}}, ""))
    write(snapshot.undo) ?? write([])
  }

  #settled() {
    if (this.store.failing) return this.#carry()
    if (this.store.behind) return
    if (history.state?.pcasom) attempt(() => history.replaceState({entry: this.work.id}, ""))
    if (framed) attempt(() => sessionStorage.removeItem(firstVersionKey()))
  }
}
