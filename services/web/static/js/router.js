import { closestTo } from "./clicks.js";
import { byId, fill } from "./dom.js";
import { keepDrafts, restoreDrafts } from "./drafts.js";
import { codeOf, errorWords } from "./errors.js";
import { retryLater } from "./news.js";
import { clearToast, setTitle, toast } from "./notices.js";
import { carryPlaceOver, keepPlace, keptPlace } from "./place.js";
import { button, messageSheet } from "./widgets.js";
/** @import { Child } from "./dom.js" */

/**
 * @typedef {object} Visit
 * @property {AbortSignal} signal Aborts when the visitor leaves the page.
 * @property {string} parameter The part of the address that the path has in braces, or "" if it has none.
 */
/** @typedef {(visit: Visit) => Child | Promise<Child>} Page */
/** @typedef {{ replace?: boolean, notice?: string }} Arrival `notice` is shown on the new page. */

/** @type {[path: string, page: Page][]} */
let routes = [];
let visit = new AbortController();
let shownPath = "";
let failures = 0; // in a row

/** Emits "change" as the visitor goes to another page. */
export const router = new EventTarget();

/** A path in `table` may have one `{parameter}`. @param {typeof routes} table */
export function startRouter(table) {
  routes = table;
  history.scrollRestoration = "manual"; // The browser would scroll before the page has its content.
  // An app renews its token by setting the fragment, and the page must then stay as it is.
  const isHandover = () => /[#&]token=/.test(location.hash) && location.pathname === shownPath;
  addEventListener("popstate", () => (isHandover() ? carryPlaceOver() : showPage()));
  keepDrafts(byId("page"));
  addEventListener("scrollend", keepScroll);
  document.addEventListener("click", followLink);
  showPage();
}

/** @param {string} path @param {Arrival} [arrival] */
export function navigate(path, { replace = false, notice } = {}) {
  keepScroll();
  const stays = replace || path === location.pathname + location.search;
  history[stays ? "replaceState" : "pushState"](null, "", path);
  showPage();
  if (notice) toast(notice);
}

/** @param {string} id @param {Arrival} [arrival] */
export const openGame = (id, arrival) => navigate(`/game/${id}`, arrival);

/** Returns the signal that aborts when the visitor leaves the page that is shown, or is being built. */
export const pageSignal = () => visit.signal;

/** @param {string} id */
export const playerPath = (id) => `/player/${encodeURIComponent(id)}`;

function keepScroll() {
  if (!byId("page").inert) keepPlace({ scrollY });
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = closestTo(event, "a[href^='/']");
  if (!(link instanceof HTMLAnchorElement) || link.target || link.hasAttribute("download")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(link.pathname + link.search + link.hash);
}

/** Builds the page at this address afresh. */
export async function showPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { page, parameter } = findRoute();
  shownPath = location.pathname;
  keepPlace({});
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  for (const link of document.querySelectorAll(".masthead nav a"))
    link.ariaCurrent = link.getAttribute("href") === location.pathname ? "page" : null;
  setTitle(null);
  const main = byId("page");
  const first = !main.querySelector(":scope > :not(noscript)");
  if (!first) clearToast();
  router.dispatchEvent(new Event("change"));
  main.inert = true; // The old page stays in sight until the new one is ready.
  const element = await buildPage(page, { signal, parameter });
  if (signal.aborted) return;
  fill(main, element).inert = false;
  restoreDrafts(main);
  // A frame must not take the focus from the page around it.
  if (!first && document.hasFocus()) main.focus({ preventScroll: true });
  scrollTo(0, keptPlace().scrollY ?? 0);
}

/**
 * Finds the page for this address. Wrong capitals and stray slashes are accepted, and corrected in the
 * address bar.
 */
function findRoute() {
  const typed = `/${location.pathname.split("/").filter(Boolean).join("/")}`;
  for (const [path, page] of routes) {
    const match = new RegExp(`^${path.replace(/{\w+}/, "([^/]+)")}$`, "i").exec(typed);
    if (!match) continue;
    const proper = path.replace(/{\w+}/, () => match[1]);
    if (proper !== location.pathname) keepPlace({}, proper + location.search);
    return { page, parameter: match[1] ?? "" };
  }
  const page = () => messageSheet("No such page", "Nothing is at this address. Check it for a slip.");
  return { page, parameter: "" };
}

/** @param {Page} page @param {Visit} request */
async function buildPage(page, request) {
  try {
    const element = await page(request);
    failures = 0;
    return element;
  } catch (error) {
    retryLater(error, failures++, showPage, request.signal);
    if (codeOf(error) === "banned")
      return messageSheet(
        "You are banned",
        `${errorWords(error)} Any game that you were playing counts as resigned.`,
      );
    const retry = button("Try again", showPage, { kind: "primary" });
    return messageSheet("That didn't load", errorWords(error), retry);
  }
}
