// Public games, moving as they are played.
import { h } from "../dom.js";
import { nothing, withQuery } from "../lists.js";
import { liveGame } from "../live-game.js";
import { follow } from "../news.js";
import { setTitle } from "../notices.js";
import { keepPlace, keptPlace } from "../place.js";
import { hearOfList } from "../server-news.js";
import { client } from "../session.js";
import { button } from "../widgets.js";
/** @import { GameSummary, SummariesPage } from "api" */
/** @import { Visit } from "../router.js" */

const PAGE_SIZE = 12;
const SEE_THE_RESULT_MS = 4_000;

/** @param {Visit} visit */
export async function watchPage({ signal }) {
  setTitle("Live games");
  hearOfList("games", signal);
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
  /** @param {GameSummary} game */
  function board(game) {
    const gone = new AbortController();
    const remove = () => {
      // No board moves under the pointer.
      if (matchMedia("(hover: hover)").matches && grid.querySelector(":scope > :hover"))
        return void setTimeout(remove, SEE_THE_RESULT_MS / 4);
      gone.abort();
      element.remove();
      empty.hidden = grid.hasChildNodes();
      topUp();
    };
    const onEnd = () => setTimeout(remove, SEE_THE_RESULT_MS);
    const element = liveGame(game, AbortSignal.any([signal, gone.signal]), { onEnd, onGone: remove });
    return element;
  }
  let room = keptPlace().room ?? PAGE_SIZE;
  /** Adds new games at the end, while there is room. @param {string | null} [cursor] @returns {Promise<void>} */
  async function addGames(cursor) {
    const path = withQuery("/v1/games", { status: "active", limit: PAGE_SIZE, cursor });
    /** @type {SummariesPage} */
    const { games, next } = await client.request("GET", path);
    if (signal.aborted) return;
    const fresh = games.filter(({ id }) => !shown.has(id));
    const added = fresh.slice(0, room - grid.childElementCount);
    grid.append(...added.map(board));
    added.forEach(({ id }) => shown.add(id));
    empty.hidden = grid.hasChildNodes();
    if (next && added.length === fresh.length) return addGames(next);
    more.hidden = added.length === fresh.length;
  }
  const more = button("Show more games", () => {
    keepPlace({ room: (room += PAGE_SIZE) });
    return addGames();
  });
  const topUp = follow(["games"], () => (more.hidden || grid.childElementCount < room) && addGames(), signal);
  await addGames();
  return h("div.column.wide", {}, h("header", {}, h("h1", {}, "Live games")), empty, grid, more);
}
