import { fill } from "./dom.js";
import { errorWords } from "./errors.js";
import { clearToast, setTitle, toast } from "./notices.js";
import { keepPlace, keptPlace } from "./place.js";
import { button, messageSheet } from "./widgets.js";

let routes = [];
let visit = new AbortController();

/** Emits "change" as the visitor goes to another page. */
export const router = new EventTarget();

/**
 * `table` holds [path, page], where a path may have one `{parameter}`. A page takes `{signal, parameter}`
 * and gives its element; the signal aborts when the visitor leaves.
 */
export function startRouter(table) {
  routes = table;
  history.scrollRestoration = "manual"; // the browser would try before the page has its content
  addEventListener("popstate", () => showPage());
  addEventListener("scrollend", keepScroll);
  document.addEventListener("click", followLink);
  showPage();
}

/** `notice` is shown on arrival. */
export function navigate(path, { replace = false, notice } = {}) {
  keepScroll();
  const stays = replace || path === location.pathname + location.search;
  history[stays ? "replaceState" : "pushState"](null, "", path);
  showPage();
  if (notice) toast(notice);
}

export const openGame = (id, options) => navigate(`/game/${id}`, options);

export const playerPath = (id) => `/player/${encodeURIComponent(id)}`;

function keepScroll() {
  if (!document.getElementById("page").inert) keepPlace({ scrollY });
}

function followLink(event) {
  const link = event.target.closest("a[href^='/']");
  if (!link || link.target || link.hasAttribute("download")) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(link.getAttribute("href"));
}

/** Builds the page at this address afresh. */
export async function showPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { page, parameter } = findRoute();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  for (const link of document.querySelectorAll(".masthead nav a"))
    link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
  setTitle(null);
  const main = document.getElementById("page");
  const first = !main.querySelector(":scope > :not(noscript)");
  if (!first) clearToast();
  router.dispatchEvent(new Event("change"));
  main.inert = true; // the old page stays in sight until the new one is ready
  const element = await buildPage(page, { signal, parameter });
  if (signal.aborted) return;
  fill(main, element).inert = false;
  if (!first) main.focus({ preventScroll: true });
  scrollTo(0, keptPlace().scrollY ?? 0);
}

/** An address may be in any case and have stray slashes. It is then put right. */
function findRoute() {
  const typed = `/${location.pathname.split("/").filter(Boolean).join("/")}`;
  for (const [path, page] of routes) {
    const match = new RegExp(`^${path.replace(/{\w+}/, "([^/]+)")}$`, "i").exec(typed);
    if (!match) continue;
    const proper = path.replace(/{\w+}/, () => match[1]);
    if (proper !== location.pathname) keepPlace({}, proper + location.search);
    return { page, parameter: match[1] };
  }
  return { page: () => messageSheet("No such page", "Nothing is at this address. Check it for a slip.") };
}

async function buildPage(page, request) {
  try {
    return await page(request);
  } catch (error) {
    const retry = button("Try again", showPage, { kind: "primary" });
    return messageSheet("That didn't load", errorWords(error), retry);
  }
}
