// What the operator's views are put together from.
import { copy } from "../dialogs.js";
import { h } from "../dom.js";
import { loadInto, moreButton, nothing, withQuery } from "../lists.js";
import { setTitle } from "../notices.js";
import { form, iconButton, submitButton } from "../widgets.js";
import { read } from "./api.js";

const EMPTY_PAGES_AT_ONCE = 10;

export const numberText = (number) => number?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "–";
export const timeText = (atMs) =>
  new Date(atMs).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Returns a `time` element, which the style sheet keeps on one line. */
export const timeMark = (atMs) => h("time", { datetime: new Date(atMs).toISOString() }, timeText(atMs));

export const banWords = ({ scope, until }) =>
  `Banned ${scope === "chat" ? "from chat " : ""}${until ? `until ${timeText(until)}` : "with no end"}`;

/** Wraps what a user wrote, so that right-to-left text cannot reorder the words around it. */
export const written = (text) => h("bdi", {}, text);

export const playerPath = (id) => `/admin/players/${encodeURIComponent(id)}`;
export const gamePath = (id) => `/admin/games/${encodeURIComponent(id)}`;
export const playerLink = (id, name) => h("a.link", { href: playerPath(id) }, written(name ?? id));

/** Names are not unique, so whatever acts on a player shows the id too. */
export const nameAndId = ({ id, name }) =>
  name ? [written(name), " (", h("code", {}, id), ")"] : h("code", {}, id);

export const copyableId = (id) =>
  h(
    "span.id",
    {},
    h("code", {}, id),
    iconButton("copy", "Copy the id", () => copy(id, "Id")),
  );

export const card = (title, ...content) => h("section.card.titled", {}, h("h2", {}, title), content);

/** Returns a wide view about one game or player, with the buttons of `actions` beside its heading. */
export function view({ title, heading = written(title), below, actions }, ...content) {
  setTitle(title);
  return h(
    "div.view",
    {},
    h("header", {}, h("div", {}, h("h1", {}, heading), below), h("div.deeds", {}, actions)),
    content,
  );
}

/** Returns a list of [name, value] pairs. An entry that is falsy is left out. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    {},
    pairs.filter(Boolean).map(([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value))),
  );

/** Returns a table in which the first cell of each row is that row's heading. */
export function table(heads, rows) {
  const row = ([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    );
  const head = h(
    "tr",
    {},
    heads.map((text) => h("th", { scope: "col" }, text)),
  );
  return h("table.figures", {}, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}

export function searchForm(label, value, search) {
  const field = h("input", {
    type: "search",
    name: "q",
    value,
    maxlength: 255,
    placeholder: label,
    "aria-label": label,
    autocapitalize: "off",
    spellcheck: "false",
  });
  const element = form(({ q }) => search(q.trim() || null), h("div", {}, field, submitButton("Find")));
  element.role = "search";
  return element;
}

/** Returns a link for each [status, label] in `options`. It puts that status and `query` in the address. */
export function statusTabs(options, current, query = {}) {
  const tab = ([status, label]) => {
    const href = withQuery(location.pathname, { ...query, status });
    return h("a", { href, "aria-current": status === current && "true" }, label);
  };
  return h("nav.tabs", { "aria-label": "Status" }, options.map(tab));
}

/** Shows the admin API's list `name` as rows, a page at a time. */
export function pagedList(name, query, row, whenEmpty) {
  return loadInto(h("div.paged"), async () => {
    const [rows, note] = [h("div"), nothing()];
    const addPage = async (cursor) => {
      // A search looks only so far in one request, and so a page may be empty without being the last.
      let [page, tries] = [{ next: cursor }, 0];
      do page = await read(name, { ...query, cursor: page.next });
      while (!page[name].length && page.next && ++tries < EMPTY_PAGES_AT_ONCE);
      rows.append(...page[name].map(row));
      note.textContent = page.next ? "Nothing so far, but there is more to search." : whenEmpty;
      note.hidden = rows.hasChildNodes();
      return page.next;
    };
    return [rows, note, await moreButton(name, "Show more", addPage)];
  });
}
