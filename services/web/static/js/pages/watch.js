// Public games, moving as they are played.
import { h } from "../dom.js";
import { moreButton, nothing, withQuery } from "../lists.js";
import { liveGame } from "../live-game.js";
import { setTitle } from "../notices.js";
import { client } from "../session.js";
/** @import { SummariesPage } from "api" */
/** @import { Visit } from "../router.js" */

const PAGE_SIZE = 12;
const LOOK_AGAIN_MS = 10_000;

/** @param {Visit} visit */
export async function watchPage({ signal }) {
  setTitle("Live games");
  const grid = h("div.live-games");
  const empty = h(
    "section.card",
    {},
    nothing(
      "No public game is being played just now. To list yours here, choose “Anybody” under ",
      h("a.link", { href: "/settings" }, "Settings"),
    ),
  );
  /** @type {Set<string>} */
  const shown = new Set();
  /** @param {string | null} cursor */
  const addPage = async (cursor) => {
    const path = withQuery("/v1/games", { status: "active", limit: PAGE_SIZE, cursor });
    /** @type {SummariesPage} */
    const { games, next } = await client.request("GET", path);
    if (signal.aborted) return null;
    grid.append(...games.filter(({ id }) => !shown.has(id)).map((game) => liveGame(game, signal)));
    games.forEach(({ id }) => shown.add(id));
    empty.hidden = grid.hasChildNodes();
    return next;
  };
  // New games join at the end, and only while there is room, so that no board moves under the pointer.
  const topUp = () =>
    grid.querySelectorAll(":scope > :not(.over)").length < PAGE_SIZE && addPage(null).catch(() => {});
  const timer = setInterval(() => document.hidden || topUp(), LOOK_AGAIN_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  const more = await moreButton("pages", "Show more games", addPage);
  return h("div.column.wide", {}, h("header", {}, h("h1", {}, "Live games")), empty, grid, more);
}
