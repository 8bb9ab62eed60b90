// The other end of visit/wire.py.
export const DESK_WIDTH = 607
export const DESK_HEIGHT = 400
const SUBPIXELS = 16
const BREAK = -32768
const ARRAYS = {uint8: Uint8Array, int16: Int16Array, int32: Int32Array}
const PIECE = 2 ** 19 // characters: even escaped again, they fit a notebook's socket

const inflated = (bytes) => new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")))

export async function unpack({json, block}) {
  const deflated = typeof json !== "string"
  const text = deflated ? await inflated(json).text() : json
  const buffer = deflated ? await inflated(block).arrayBuffer() : block ?? new ArrayBuffer(0)
  return JSON.parse(text, (_key, value) =>
    value?.array ? new ARRAYS[value.array](buffer, value.offset, value.length) : value)
}

// A message as JSON. Each piece that another will follow begins with "+", and the last of several with "=".
export function pieces(message) {
  // Escaped, so that no cut falls between the two halves of a character.
  const text = JSON.stringify(message).replace(/[\ud800-\udfff]/g, (half) => `\\u${half.charCodeAt(0).toString(16)}`)
  if (text.length <= PIECE) return [text]
  const count = Math.ceil(text.length / PIECE)
  return Array.from({length: count}, (_, at) => (at + 1 < count ? "+" : "=") + text.substr(at * PIECE, PIECE))
}

export const coordinate = (packed) => (packed === BREAK ? NaN : packed / SUBPIXELS)

export function spliced(old, {head, tail, middle}) {
  const bytes = new Uint8Array(head + middle.length + tail)
  bytes.set(old.subarray(0, head))
  bytes.set(middle, head)
  bytes.set(old.subarray(old.length - tail), head + middle.length)
  return bytes
}

export function base64(bytes) {
  if (bytes.toBase64) return bytes.toBase64()
  let text = ""
  for (let at = 0; at < bytes.length; at += 0x8000) {
    text += String.fromCharCode.apply(null, bytes.subarray(at, at + 0x8000))
  }
  return btoa(text)
}
