// What the operator's views are put together from.
import { copy } from "../dialogs.js";
import { h } from "../dom.js";
import { followed, loadInto, moreButton, nothing, withQuery } from "../lists.js";
import { setTitle } from "../notices.js";
import { queryValue } from "../place.js";
import { pageSignal } from "../router.js";
import { column, form, iconButton, listCard, submitButton } from "../widgets.js";
import { isSomebody } from "../words.js";
import { isAdmin, request } from "./api.js";
/** @import { AdminGames, AdminPlayers, Ban, BansPage, CasesPage, ChatPage, GroupsPage, ReportsPage } from "api" */
/** @import { Case, Report } from "api" */
/** @import { Attributes, Child } from "../dom.js" */
/** @import { Query } from "./api.js" */

/** @typedef {{ id: string, name?: string | null }} Named A player or a group, which may have no name. */
/** @typedef {AdminGames & AdminPlayers & BansPage & CasesPage & ChatPage & GroupsPage & ReportsPage} Lists */

const LISTS = {
  bans: "GET bans",
  cases: "GET cases",
  chat: "GET chat",
  games: "GET games",
  groups: "GET groups",
  players: "GET players",
  reports: "GET reports",
};
const EMPTY_PAGES_AT_ONCE = 10;
const SUGGESTED_GROUPS = 100;
const BANNED_FROM = { all: "", chat: "from chat ", rated: "from rated play " };

/** The attributes of a field whose text a phone must not correct. */
export const EXACT_TEXT = { autocapitalize: "off", autocomplete: "off", spellcheck: "false" };

/** @param {number | null | undefined} number */
export const numberText = (number) => number?.toLocaleString("en", { maximumFractionDigits: 1 }) ?? "–";
/** @param {number} atMs */
export const timeText = (atMs) =>
  new Date(atMs).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Returns a `time` element, which the style sheet keeps on one line. @param {number} atMs */
export const timeMark = (atMs) => h("time", { datetime: new Date(atMs).toISOString() }, timeText(atMs));

/** @param {Ban} ban */
export const banWords = ({ scope, until }) =>
  `Banned ${BANNED_FROM[scope]}${until ? `until ${timeText(until)}` : "with no end"}`;

/**
 * Wraps what a user wrote, so that right-to-left text cannot reorder the words around it.
 * @param {string} text
 */
export const written = (text) => h("bdi", {}, text);

/** Names who did something. @param {string | null} moderator */
export const byWhom = (moderator) => ["by ", moderator === null ? "the admin" : written(moderator)];

/** @param {string} id */
export const groupPath = (id) => `/admin/groups/${encodeURIComponent(id)}`;
/** @param {string} id */
export const playerPath = (id) => `/admin/players/${encodeURIComponent(id)}`;
/** @param {string} id */
export const gamePath = (id) => `/admin/games/${encodeURIComponent(id)}`;
/** @param {string} id @param {string | null} name */
export const playerLink = (id, name) =>
  isSomebody({ id }) ? h("a.link", { href: playerPath(id) }, written(name ?? id)) : "a deleted player";

/** Names are not unique, so whatever acts on a player shows the id too. @param {Named} player */
export const nameAndId = ({ id, name }) =>
  name ? [written(name), " (", h("code", {}, id), ")"] : h("code", {}, id);

/** @param {string} id */
export const copyableId = (id) =>
  h(
    "span.id",
    {},
    h("code", {}, id),
    iconButton("copy", "Copy the id", () => copy(id, "Id")),
  );

/** @param {string} title @param {...Child} content */
export const card = (title, ...content) => h("section.card.titled", {}, h("h2", {}, title), content);

/**
 * Returns a wide view about one game or player, with the buttons of `actions` beside its heading.
 * @param {{ title: string, heading?: Child, below: Child, actions: Child }} head @param {...Child} content
 */
export function view({ title, heading = written(title), below, actions }, ...content) {
  setTitle(title);
  return h(
    "div.view",
    {},
    h("header", {}, h("div", {}, h("h1", {}, heading), below), h("div.deeds", {}, actions)),
    content,
  );
}

/**
 * Returns a list of [name, value] pairs. An entry that is no pair is left out.
 * @param {(Child[] | false | null | undefined)[]} pairs
 */
export const facts = (pairs) =>
  h(
    "dl.facts",
    {},
    pairs.map((pair) => pair && h("div", {}, h("dt", {}, pair[0]), h("dd", {}, pair[1]))),
  );

/**
 * Returns a table in which the first cell of each row is that row's heading.
 * @param {string[]} heads @param {Child[][]} rows
 */
export function table(heads, rows) {
  /** @param {Child[]} cells */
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

/**
 * Returns a field for a group's id, or null if there are no groups. It suggests the first ones and takes any,
 * since a server may have thousands.
 * @param {Attributes} attributes
 */
export async function groupInput(attributes) {
  /** @type {GroupsPage} */
  const { groups } = await request("GET groups", { query: { limit: SUGGESTED_GROUPS } });
  if (!groups.length) return null;
  const options = groups.map(({ id, name }) => h("option", { value: id }, name));
  return [
    h("input", { name: "group", list: "group-ids", ...EXACT_TEXT, ...attributes }),
    h("datalist", { id: "group-ids" }, options),
  ];
}

/** Returns the group that the address narrows a search to, and its field. A moderator gets neither. */
export async function groupFilter() {
  if (!isAdmin()) return { group: null, field: null };
  const group = queryValue("group");
  const attributes = { value: group, placeholder: "In any group", "aria-label": "Group" };
  // The search can do without this field, and its list says why if the server is in trouble.
  return { group, field: await groupInput(attributes).catch(() => null) };
}

/**
 * @param {string} label @param {string | null} value
 * @param {(text: string | null, group: string | null) => unknown} search @param {Child} [groupField]
 */
export function searchForm(label, value, search, groupField) {
  const field = h("input", {
    type: "search",
    name: "q",
    value,
    maxlength: 255,
    placeholder: label,
    "aria-label": label,
    ...EXACT_TEXT,
  });
  const element = form(
    ({ q, group }) => search(q.trim() || null, group?.trim() || null),
    h("div", {}, field, groupField, submitButton("Find")),
  );
  element.role = "search";
  return element;
}

/**
 * Returns a link for each [status, label] in `options`. It puts that status and `query` in the address.
 * @param {string[][]} options @param {string} current @param {Query} [query]
 */
export function statusTabs(options, current, query = {}) {
  /** @param {string[]} option */
  const tab = ([status, label]) => {
    const href = withQuery(location.pathname, { ...query, status });
    return h("a", { href, "aria-current": status === current && "true" }, label);
  };
  return h("nav.tabs", { "aria-label": "Status" }, options.map(tab));
}

/**
 * Shows the admin API's list `name` as rows, a page at a time.
 * @template {Exclude<keyof Lists, "next">} Name @param {Name} name @param {Query} query
 * @param {(item: Lists[Name][number]) => Node} row @param {string} whenEmpty
 */
export function pagedList(name, query, row, whenEmpty) {
  const signal = pageSignal();
  const build = async () => {
    const [rows, note] = [h("div"), nothing()];
    /** @param {string | null} cursor */
    const addPage = async (cursor) => {
      // A search looks only so far in one request, and so a page may be empty without being the last.
      let [next, tries] = [cursor, 0];
      /** @type {Lists[Name][number][]} */
      let items;
      do {
        /** @type {Lists} */
        const page = await request(LISTS[name], { query: { ...query, cursor: next } });
        [items, next] = [page[name], page.next];
      } while (!items.length && next && ++tries < EMPTY_PAGES_AT_ONCE);
      rows.append(...items.map(row));
      note.textContent = next ? "Nothing so far, but there is more to search." : whenEmpty;
      note.hidden = rows.hasChildNodes();
      return next;
    };
    return [rows, note, await moreButton(name, "Show more", addPage)];
  };
  // Games, players and chat change too often on a busy server for their rows to be of use if they followed.
  const topics = /** @type {const} */ (["reports", "cases", "bans"]).filter((topic) => topic === name);
  return loadInto(h("div.paged"), () => followed(topics, build, signal));
}

/**
 * Builds the page of the open or the closed reports or cases.
 * @template {"reports" | "cases"} Name @param {string} title @param {Name} name
 * @param {(item: Lists[Name][number]) => Node} row
 */
export async function openOrClosed(title, name, row) {
  const status = queryValue("status") ?? "open";
  const tabs = [
    ["open", "Open"],
    ["closed", "Closed"],
  ];
  const rows = await pagedList(name, { status }, row, `No ${name.slice(0, -1)} is ${status}.`);
  return column({ title, tools: statusTabs(tabs, status) }, listCard(null, rows));
}

/** Says when and by whom a report or a case was closed, if it was. @param {Report | Case} matter */
export const closing = ({ closed_at, moderator, note }) =>
  closed_at !== null &&
  h("p.muted", {}, [`Closed ${timeText(closed_at)} `, byWhom(moderator)], note && [": ", written(note)]);
