// Elements are built here and nowhere else. A string among the children becomes a text node.

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (name === 'style') Object.assign(element.style, value); // the content policy refuses the attribute
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  return fill(element, children);
}

/** Makes an element from "tag.class.class", its attributes if any, and its children. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  return build(element, rest[0]?.constructor === Object ? rest.shift() : {}, rest);
}

export function svg(tag, attributes, ...children) {
  return build(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

/** Replaces an element's children. Lists are flattened, and what is falsy is left out. */
export function fill(element, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of children.flat(Infinity)) if (child) fragment.append(child);
  element.replaceChildren(fragment);
  return element;
}

/** Like fill, but the focus passes to the control that takes the place of the one that had it. */
export function refill(element, ...children) {
  const controls = () => [...element.querySelectorAll('a, button')];
  const focused = controls().indexOf(document.activeElement);
  fill(element, children);
  controls()[focused]?.focus({ preventScroll: true });
}
