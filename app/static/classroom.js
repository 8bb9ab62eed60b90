// What this browser keeps of a live class, so that it is known again after a reload.
//
// The tab keeps the ticket of the class that it leads. The browser keeps a spare one, in case that
// tab is closed, and a seat: a random name that makes its tabs one student.
const kept = new Map() // for a browser that blocks storage

function read(store, name) {
  try {
    return JSON.parse(window[store].getItem(`pcasom class ${name}`)) ?? kept.get(name)
  } catch {
    return kept.get(name)
  }
}

function write(store, name, value) {
  if (JSON.stringify(value) === JSON.stringify(kept.get(name))) return
  kept.set(name, value)
  try {
    window[store].setItem(`pcasom class ${name}`, JSON.stringify(value))
  } catch {} // keeping/ shows the banner
}

// People type a code in either case, and with spaces.
const asked = () => (new URLSearchParams(location.search).get("class") ?? "").toUpperCase().replace(/[^A-Z0-9]/g, "")

function ticket() {
  const leads = read("sessionStorage", "ticket")
  return leads && [leads.code, ""].includes(asked()) ? leads : null
}

function seat() {
  const fresh = [performance.timeOrigin, ...crypto.getRandomValues(new Uint32Array(4))].join("-")
  if (!read("localStorage", "seat")) write("localStorage", "seat", fresh)
  return read("localStorage", "seat")
}

// A proxy sends all the sockets that name one code to one replica.
export const classCode = () => ticket()?.code ?? asked()

export class Classroom {
  #stroke = asked() && !ticket() ? {} : undefined // a student may tap before Python has spoken
  #greetedAs = null
  #heard = false

  greeting() {
    const code = asked()
    this.#greetedAs = ticket()?.code
    const student = code && {code, seat: seat(), received: read("sessionStorage", `received ${code}`) ?? 0}
    return {class: {...student, leads: ticket(), spare: read("localStorage", "spare")}}
  }

  // True where the page must connect again, to lead a class.
  update(message) {
    this.#stroke = message.mode.classStroke
    this.#heard = true
    if (!message.class) return false
    const {leads, spare, received} = message.class
    if (leads || this.#greetedAs) {
      write("sessionStorage", "ticket", leads)
      write("localStorage", "spare", spare)
    }
    if (received) write("sessionStorage", `received ${asked()}`, received)
    return Boolean(leads) && leads.code !== this.#greetedAs
  }

  // On a student's desk a stroke goes to the class, where only a tap is a point.
  addressed(stroke) {
    if (!this.#stroke) return stroke
    const {activity = null} = this.#stroke
    const swipe = activity === null && !stroke.tap && this.#heard
    return {...stroke, activity, path: swipe ? [] : stroke.path}
  }
}
