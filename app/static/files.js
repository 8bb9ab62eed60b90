// Files and the clipboard, in and out.
import {isField} from "./controls.js"
import {pendingIn} from "./keeping/scene-file.js"
import {base64} from "./wire.js"

const PNG_ZOOM = 3

// `largest` is a promise of the most bytes that Python takes.
export function bindFiles(scope, act, largest) {
  const fits = async (size) => {
    if (size <= await largest) return true
    act("refuse_size")
    return false
  }
  const bringFile = async (file) => {
    if (!file || !await fits(file.size)) return
    const pending = await pendingIn(file)
    act("bring_file", {name: file.name, content: base64(new Uint8Array(await file.arrayBuffer()))})
    for (const [verb, args] of pending) act(verb, args)
  }
  // Control characters grow sixfold on their way.
  const bringText = async (value) =>
    await fits(Math.max(new Blob([value]).size, JSON.stringify(value).length / 2)) && act("bring_text", {value})

  scope.addEventListener("change", async ({target}) => {
    if (!("file" in target.dataset)) return
    await bringFile(target.files[0])
    target.value = "" // so that the same file can be chosen again
  })
  scope.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault()
  })
  scope.addEventListener("drop", (event) => {
    if (!event.dataTransfer.files.length) return
    event.preventDefault()
    bringFile(event.dataTransfer.files[0])
  })
  scope.addEventListener("paste", ({target, clipboardData}) => {
    if (target instanceof Element && isField(target)) return
    const text = clipboardData.getData("text/plain") // a spreadsheet offers a picture too
    if (text) bringText(text)
    else bringFile(clipboardData.files[0])
  })
  scope.addEventListener("click", ({target}) => {
    const {paste, copy} = target.dataset
    if (paste) bringText(scope.getElementById(paste).value)
    if (copy) copyField(scope.getElementById(copy), target)
  })
}

function copyField(field, button) {
  field.select()
  // The clipboard API is missing over plain HTTP, which is how a room reaches a laptop.
  if (!document.execCommand("copy")) return
  button.dataset.copied = ""
  setTimeout(() => delete button.dataset.copied, 1500)
}

export async function download({name, media_type: type, text, rasterise}) {
  const file = new Blob([text], {type})
  const href = URL.createObjectURL(rasterise ? await asPng(file) : file)
  Object.assign(document.createElement("a"), {href, download: name}).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

async function asPng(svg) {
  const image = Object.assign(new Image(), {src: URL.createObjectURL(svg)})
  await image.decode()
  const [width, height] = [PNG_ZOOM * image.width, PNG_ZOOM * image.height]
  const canvas = Object.assign(document.createElement("canvas"), {width, height})
  canvas.getContext("2d").drawImage(image, 0, 0, width, height)
  URL.revokeObjectURL(image.src)
  return new Promise((resolve) => canvas.toBlob(resolve))
}
