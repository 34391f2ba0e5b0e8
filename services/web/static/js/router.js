import { fill } from "./dom.js";
import { clearToast, setTitle } from "./notices.js";
import { button, messageSheet } from "./widgets.js";

let routes = [];
let visit = new AbortController();

/**
 * `table` holds [pattern, page]. A page takes `{signal, parameter}` and gives its element;
 * the signal aborts when the visitor leaves.
 */
export function startRouter(table) {
  routes = table;
  addEventListener("popstate", showPage);
  document.addEventListener("click", followLink);
  showPage();
}

export function navigate(path, { replace = false } = {}) {
  history[replace || path === location.pathname + location.search ? "replaceState" : "pushState"](
    null,
    "",
    path,
  );
  showPage();
}

export const openGame = (id, options) => navigate(`/game/${id}`, options);

function followLink(event) {
  const link = event.target.closest("a[href^='/']");
  if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(link.getAttribute("href"));
}

async function showPage() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
  setTitle(null);
  clearToast();
  const main = document.getElementById("page");
  main.inert = true; // the old page stays in sight until the new one is ready
  const element = await buildPage(signal);
  if (signal.aborted) return;
  const first = !main.querySelector(":scope > :not(noscript)");
  fill(main, element).inert = false;
  if (!first) main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

async function buildPage(signal) {
  try {
    for (const [pattern, page] of routes) {
      const match = pattern.exec(location.pathname);
      if (match) return await page({ signal, parameter: match[1] });
    }
    return messageSheet("No such page", "Check the address.");
  } catch (error) {
    if (!error.code) console.error(error);
    return messageSheet(
      "That didn't load",
      error.message,
      button("Try again", showPage, { kind: "primary" }),
    );
  }
}
