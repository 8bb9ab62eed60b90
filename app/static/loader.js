// Panel takes a component as one script, so page/bundle.py puts MODULES and HTML above this one.
const addresses = {}

function addressOf(name) {
  const linked = () => MODULES[name].replace(/ from "\.\/(.+?)"/g, (_, other) => ` from "${addressOf(other)}"`)
  return addresses[name] ??= URL.createObjectURL(new Blob([linked()], {type: "text/javascript"}))
}

export async function render({model, el}) {
  const {show} = await import(addressOf("component.js"))
  const element = el.appendChild(document.createElement("div"))
  element.style.height = el.style.height = "100%"
  show(model, element, HTML)
}
