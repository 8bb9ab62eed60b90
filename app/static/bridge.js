// The browser half of page/bridge.py. It hands its model to connect-server.js.
export function render({model, el}) {
  el.dispatchEvent(new CustomEvent("bridge", {detail: model, bubbles: true, composed: true}))
}
