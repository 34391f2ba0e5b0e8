// Parts of a page that are filled from the server.
import { fill, h } from "./dom.js";
import { errorWords } from "./errors.js";
import { keepPlace, keptPlace } from "./place.js";
import { button } from "./widgets.js";

const loading = new WeakMap(); // element -> its latest load

export const nothing = (...text) => h("p.muted.nothing", {}, text);

/** Fills `element` with what `build` gives, or with why it failed. What it held before never outlasts this. */
export async function loadInto(element, build) {
  const load = Symbol();
  loading.set(element, load);
  fill(element, h("p.nothing", { role: "img", "aria-label": "Loading" }, h("span.spinner")));
  let content;
  try {
    content = await build();
  } catch (error) {
    const retry = button("Try again", () => loadInto(element, build));
    content = h("div.nothing", { role: "alert" }, h("p.muted", {}, errorWords(error)), retry);
  }
  if (loading.get(element) === load) fill(element, content);
  return element;
}

/** `path` with those of the `parameters` that have a value. */
export function withQuery(path, parameters) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value != null));
  return query.size ? `${path}${path.includes("?") ? "&" : "?"}${query}` : path;
}

/**
 * Loads a list's first page, and gives the button that loads the next. `addPage(cursor)` shows one page and
 * gives the next cursor. Back and reload bring as many pages as were shown under this `name`.
 */
export async function moreButton(name, label, addPage) {
  let [cursor, pages] = [null, 0];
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
