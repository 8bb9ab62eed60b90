// Forms that act when they are sent, and inputs that take many files (see lessons/views/).
import {isField} from "./controls.js"
import {base64} from "./wire.js"

const FILES_IN_A_BATCH = 1000

// `largest` is a promise of the most bytes that Python takes.
export function bindForms(scope, act, largest) {
  const send = async (verb, args) => {
    const fits = new Blob([JSON.stringify(args)]).size <= await largest
    act(...(fits ? [verb, args] : ["refuse_size"]))
  }
  scope.addEventListener("submit", (event) => {
    const form = event.target
    if (!form.dataset.submit) return
    event.preventDefault()
    send(form.dataset.submit, {...JSON.parse(form.dataset.args ?? "{}"), ...Object.fromEntries(new FormData(form))})
  })

  // A file that cannot be sent goes by its name alone, so that Python can list it.
  const bring = async (input, files) => {
    const limit = await largest
    let batch = [], size = 0
    for (const file of files) {
      const bytes = file.size <= limit ? await file.arrayBuffer().catch(() => null) : null
      if (batch.length === FILES_IN_A_BATCH || size + (bytes?.byteLength ?? 0) > limit) {
        act(input.dataset.files, {files: batch})
        ;[batch, size] = [[], 0]
      }
      batch.push({name: file.name, content: bytes && base64(new Uint8Array(bytes))})
      size += bytes?.byteLength ?? 0
    }
    if (batch.length) act(input.dataset.files, {files: batch})
  }
  scope.addEventListener("change", ({target}) => {
    if (!target.dataset.files) return
    bring(target, [...target.files])
    target.value = "" // so that the same files can be chosen again
  })

  // While such an input is on the page, it takes what Import otherwise would.
  const intercept = (type, take) => scope.addEventListener(type, (event) => {
    const input = scope.querySelector("[data-files]")
    if (!input || !take(event, input)) return
    event.preventDefault()
    event.stopImmediatePropagation()
  }, {capture: true})
  intercept("drop", ({dataTransfer: {files}}, input) => files.length && bring(input, [...files]))
  intercept("paste", ({target, clipboardData}, input) => {
    if (target instanceof Element && isField(target) && target !== input) return false
    const value = clipboardData.getData("text/plain") // a spreadsheet offers a picture too
    return value ? send(input.dataset.text, {value}) : bring(input, [...clipboardData.files])
  })
}
