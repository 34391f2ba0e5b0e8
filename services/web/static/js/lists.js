// Parts of a page that are filled from the server.
import { fill, h, redraw } from "./dom.js";
import { errorWords } from "./errors.js";
import { follow, retryLater } from "./news.js";
import { keepPlace, keptPlace } from "./place.js";
import { button } from "./widgets.js";
/** @import { Child } from "./dom.js" */
/** @import { Topic } from "./news.js" */

/** The latest load of each element. @type {WeakMap<Element, symbol>} */
const loading = new WeakMap();

/** @param {...Child} text */
export const nothing = (...text) => h("p.muted.nothing", {}, text);

/**
 * Fills `element` with what `build` returns, or with why it failed. The old content never stays.
 * A failed load is tried again when the server is back.
 * @template {Element} E @param {E} element @param {() => Child | Promise<Child>} build @returns {Promise<E>}
 */
export async function loadInto(element, build, failures = 0) {
  const load = Symbol();
  loading.set(element, load);
  fill(element, h("p.nothing", { role: "img", "aria-label": "Loading" }, h("span.spinner")));
  let content;
  try {
    content = await build();
  } catch (error) {
    const isStillWanted = () => element.isConnected && loading.get(element) === load;
    retryLater(error, failures, () => isStillWanted() && loadInto(element, build, failures + 1));
    const retry = button("Try again", () => loadInto(element, build));
    content = h("div.nothing", { role: "alert" }, h("p.muted", {}, errorWords(error)), retry);
  }
  if (loading.get(element) === load) fill(element, content);
  return element;
}

/**
 * Returns a part of a page that `build` makes, and makes again at news of the `topics` and at each catch-up.
 * If that fails, the part stays as it is until a later try succeeds.
 * @param {Topic[]} topics @param {() => Child | Promise<Child>} build @param {AbortSignal} signal
 */
export async function followed(topics, build, signal) {
  const element = h("div.followed");
  const next = async () => h("div", {}, await build());
  /** The first buttons come with their page, so they take clicks at once. @param {Element} built */
  const show = (built) => redraw(element, built.innerHTML, () => [...built.childNodes], element.isConnected);
  const first = next().then(show);
  const failed = new AbortController();
  first.catch(() => failed.abort());
  follow(topics, () => first.then(next).then(show), AbortSignal.any([signal, failed.signal]));
  await first;
  return element;
}

/**
 * Returns `path` with those of the `parameters` that have a value.
 * @param {string} path @param {Record<string, string | number | boolean | null | undefined>} parameters
 */
export function withQuery(path, parameters) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value != null) query.set(name, String(value));
  return query.size ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
}

/**
 * Loads a list's first page, and returns the button that loads the next. `addPage` shows one page and returns
 * the next cursor. Back and reload bring as many pages as were shown under this `name`.
 * @template [Cursor=string] @param {string} name @param {string} label
 * @param {(cursor: Cursor | null) => Promise<Cursor | null>} addPage
 */
export async function moreButton(name, label, addPage) {
  /** @type {Cursor | null} */
  let cursor = null;
  let pages = 0;
  const load = async () => {
    cursor = await addPage(cursor);
    pages++;
    more.hidden = !cursor;
  };
  const more = button(label, () => load().then(() => more.isConnected && keepPlace({ [name]: pages })));
  const wanted = keptPlace()[name] ?? 1;
  do await load();
  while (cursor && pages < wanted);
  return more;
}
