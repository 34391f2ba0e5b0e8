import { holdingNewButtons } from "./clicks.js";

/**
 * Build an element: h("a.button.primary", {href, onclick}, "text", child).
 * Strings become text nodes, so nothing that a player types is ever read as markup.
 */
export function h(selector, attributes = {}, ...children) {
  return build("http://www.w3.org/1999/xhtml", selector, attributes, children);
}

/** The same for a part of a drawing. */
export function svg(selector, attributes = {}, ...children) {
  return build("http://www.w3.org/2000/svg", selector, attributes, children);
}

function build(namespace, selector, attributes, children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS(namespace, tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** Replace an element's children. Arrays are flattened, and false and null are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

const drawnFrom = new WeakMap();

/** Refill an element only when `facts` change, so that a button doesn't vanish under a finger or lose focus. */
export function redraw(element, facts, content) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  const hadFocus = element.contains(document.activeElement);
  holdingNewButtons(element, () => fill(element, content()));
  if (hadFocus) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

export function download(filename, text, type) {
  const url = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
