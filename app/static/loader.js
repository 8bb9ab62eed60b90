// Panel takes a component as one script, so page/bundle.py puts MODULES and HTML above this one.
const addresses = {}

function addressOf(name) {
  const beside = (path) => addressOf(new URL(path, `file:///${name}`).pathname.slice(1))
  const linked = () => MODULES[name].replace(/ from "(\..+?)"/g, (_, path) => ` from "${beside(path)}"`)
  return addresses[name] ??= URL.createObjectURL(new Blob([linked()], {type: "text/javascript"}))
}

export async function render({model, el}) {
  const {show} = await import(addressOf("component.js"))
  const element = el.appendChild(document.createElement("div"))
  element.style.height = el.style.height = "100%"
  show(model, element, HTML)
}
