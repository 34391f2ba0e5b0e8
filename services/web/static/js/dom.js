import { holdingNewButtons } from "./clicks.js";
import { present } from "./errors.js";

/** @typedef {Node | string | number | false | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

/**
 * The type of element that a selector such as "a.button" makes.
 * @template {string} Selector @template Tags @template Other
 * @typedef {Selector extends `${infer Tag}.${string}` ? Built<Tag, Tags, Other>
 *   : Selector extends keyof Tags ? Tags[Selector] : Other} Built
 */

/**
 * An element's attributes, and its listeners under names such as `onclick`.
 * @template [Target=HTMLElement]
 * @typedef {Record<string, unknown> & {
 *   [Name in keyof HTMLElementEventMap as `on${Name}`]?:
 *     ((event: HTMLElementEventMap[Name] & { currentTarget: Target }) => unknown) | false | null
 * }} Attributes
 */

/**
 * Builds an element: h("a.button.primary", {href, onclick}, "text", child).
 * Strings become text nodes, so nothing that a player types is ever read as markup.
 * @template {string} S @param {S} selector
 * @param {Attributes<Built<S, HTMLElementTagNameMap, HTMLElement>>} [attributes] @param {...Child} children
 */
export function h(selector, attributes = {}, ...children) {
  const element = build("http://www.w3.org/1999/xhtml", selector, attributes, children);
  return /** @type {Built<S, HTMLElementTagNameMap, HTMLElement>} */ (element);
}

/**
 * Builds a part of a drawing, as `h` builds an element.
 * @param {string} selector @param {Attributes<SVGElement>} [attributes] @param {...Child} children
 */
export function svg(selector, attributes = {}, ...children) {
  return /** @type {SVGElement} */ (build("http://www.w3.org/2000/svg", selector, attributes, children));
}

/** Returns an element that the page's HTML file holds. @param {string} id */
export const byId = (id) => present(document.getElementById(id));

/** @param {string} namespace @param {string} selector @param {object} attributes @param {Child} children */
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

/**
 * Replaces an element's children. Arrays are flattened, and false, null and undefined are left out.
 * @template {Element} E @param {E} element @param {...Child} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...nodesOf(children));
  return element;
}

/** @param {Child} child @returns {(Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  return child === false || child == null ? [] : [child instanceof Node ? child : String(child)];
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Refills an element only when `facts` change, so that a button doesn't vanish under a finger or lose focus.
 * @param {HTMLElement} element @param {unknown} facts @param {() => Child} content
 */
export function redraw(element, facts, content, holdsButtons = true) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  if (!holdsButtons) return void fill(element, content());
  const hadFocus = element.contains(document.activeElement);
  holdingNewButtons(element, () => fill(element, content()));
  if (hadFocus) {
    element.tabIndex = -1;
    element.focus({ preventScroll: true });
  }
}

/** @param {string} filename @param {string} text @param {string} type */
export function download(filename, text, type) {
  const url = URL.createObjectURL(new Blob([text], { type }));
  h("a", { href: url, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
