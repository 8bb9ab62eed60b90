// All that the browser keeps for this site: values by name, in IndexedDB.
//
// A name is a path, such as "work/k3j/scene". Changes to one folder are made together or not at
// all. A change waits in memory, where reads find it, until the browser has confirmed it.
import {openDB} from "../vendor/idb.js"

export const SITE = location.pathname.replace(/(\/index\.html|\/)$/, "")
const NAME = `pcasom ${SITE}/`
const TABLE = "kept"
const RETRY_MS = 1000
const OPENING_MS = 5000 // some browsers neither open a database nor refuse to

const folderOf = (name) => name.slice(0, name.lastIndexOf("/"))

// Null where the browser refuses.
export function attempt(action) {
  try {
    return action() ?? true
  } catch {
    return null
  }
}

// Events: "settled" after each write, "emptied" when values may have gone, and whatever another tab
// announces, such as "news" of a folder.
export class Store extends EventTarget {
  failing = false
  #database = null
  #opening = null
  #unconfirmed = new Map()
  #writing = 0
  #channel = null

  // Without `durable` it touches nothing in the browser.
  constructor(durable) {
    super()
    this.durable = durable
    if (durable) this.#channel = attempt(() => new BroadcastChannel(NAME))
    if (this.#channel) this.#channel.onmessage = ({data: [type, detail]}) => this.#tell(type, detail)
  }

  get behind() {
    return this.#unconfirmed.size > 0
  }

  announce(type, detail) {
    this.#channel?.postMessage([type, detail])
  }

  // So that no tab goes on writing only the parts that changed.
  emptied() {
    this.#tell("emptied")
    this.announce("emptied")
  }

  // The values in `folder` whose names end in `ending`, by the rest of their names.
  async read(folder, ending = "") {
    const wanted = (name) => name.startsWith(folder) && name.endsWith(ending)
    const earlier = [...this.#unconfirmed]
    const stored = this.durable ? await this.#stored(folder, wanted).catch(() => []) : []
    const latest = new Map([...stored, ...earlier, ...this.#unconfirmed])
    const found = [...latest].filter(([name, value]) => wanted(name) && value !== undefined)
    return new Map(found.map(([name, value]) => [name.slice(folder.length), value]))
  }

  // `changes` lists [name, value] pairs. An undefined value deletes.
  write(changes) {
    for (const [name, value] of changes) this.#unconfirmed.set(name, value)
    if (!this.#writing) this.flush()
  }

  // While the database is open, its transactions begin at once, as a page that is closing needs.
  async flush() {
    if (!this.durable || !this.behind) return
    this.#writing++
    try {
      const database = this.#database ?? await this.#open()
      const folders = [...new Set([...this.#unconfirmed.keys()].map(folderOf))]
      const results = await Promise.allSettled(folders.map((folder) => this.#commit(database, folder)))
      this.failing = results.some(({status}) => status === "rejected")
    } catch {
      this.failing = true
    }
    if (this.failing) this.#close()
    this.#tell("settled")
    if (this.failing) await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    if (--this.#writing === 0) this.flush()
  }

  async #commit(database, folder) {
    const changes = [...this.#unconfirmed].filter(([name]) => folderOf(name) === folder)
    const transaction = database.transaction(TABLE, "readwrite")
    const requests = [transaction.done]
    try {
      for (const [name, value] of changes) {
        requests.push(value === undefined ? transaction.store.delete(name) : transaction.store.put(value, name))
      }
      transaction.commit()
    } catch {
      transaction.abort()
    }
    await Promise.all(requests)
    for (const [name, value] of changes) if (this.#unconfirmed.get(name) === value) this.#unconfirmed.delete(name)
    this.announce("news", folder)
  }

  async #stored(folder, wanted) {
    const {store} = (await this.#open()).transaction(TABLE)
    const names = (await store.getAllKeys(IDBKeyRange.bound(folder, `${folder}\uffff`))).filter(wanted)
    return Promise.all(names.map(async (name) => [name, await store.get(name)]))
  }

  #open() {
    const upgrade = (database) => {
      database.createObjectStore(TABLE)
      this.#tell("emptied") // the visitor may have cleared the site's data under an open page
    }
    return this.#opening ??= new Promise((resolve, reject) => {
      setTimeout(reject, OPENING_MS)
      const close = () => this.#close()
      openDB(NAME, 1, {upgrade, blocking: close, terminated: close}).then(resolve, reject)
    }).then((database) => (this.#database = database))
  }

  #close() {
    this.#database?.close()
    this.#database = this.#opening = null
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, {detail}))
  }
}
