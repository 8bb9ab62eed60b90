// Downloads and reads the archives that packing.py writes.

// A failure that trying again cannot mend.
export const final = (message) => Object.assign(new Error(message), {final: true})

const damaged = (address) => final(`The file ${address.split("/").pop()} is missing or damaged. ` +
  "Reload the page. If that does not help, the site must be uploaded again.")

// Gives [name, bytes] for each file. `arrived` is told the size of each piece.
export async function download({address, size}, arrived) {
  const url = new URL(address, import.meta.url)
  const response = await fetch(url)
  if (response.status >= 500 || response.status === 429) throw new Error(response.statusText)
  if (!response.ok) throw damaged(address)
  const pieces = []
  const reader = response.body.getReader()
  for (let piece; !(piece = await reader.read()).done; ) {
    pieces.push(piece.value)
    arrived(piece.value.length)
  }
  const packed = new Blob(pieces)
  if (packed.size !== size) throw damaged(address)
  const unpacking = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")))
  const buffer = await unpacking.arrayBuffer().catch(() => Promise.reject(damaged(address)))
  await handOver(url, packed).catch(() => {}) // the applet needs no storage
  return split(new Uint8Array(buffer))
}

// Spares the service worker a second download. It looks in every cache with its site's prefix.
async function handOver(url, packed) {
  if (await caches.match(url)) return
  const cache = await caches.open(`pcasom ${new URL("..", import.meta.url)} arrivals`)
  await cache.put(url, new Response(packed))
}

function split(bytes) {
  let at = bytes.indexOf("\n".charCodeAt(0)) + 1
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))
  return index.map(([name, size]) => [name, bytes.subarray(at, at += size)])
}

export const asScript = (bytes) => URL.createObjectURL(new Blob([bytes], {type: "text/javascript"}))

export function install(FS, folder, files) {
  const folders = new Set(files.map(([name]) => name.slice(0, name.lastIndexOf("/") + 1)))
  for (const each of folders) FS.mkdirTree(`${folder}/${each}`)
  for (const [name, bytes] of files) FS.writeFile(`${folder}/${name}`, bytes, {canOwn: true})
}
