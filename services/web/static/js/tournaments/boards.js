// The games in play, on small boards that move.
import { h } from "../dom.js";
import { present } from "../errors.js";
import { nothing } from "../lists.js";
import { liveGame } from "../live-game.js";
import { button } from "../widgets.js";
import { livePart } from "./live.js";
/** @import { Tournament, TournamentGamesPage } from "api" */
/** @import { LiveTournament } from "./live.js" */

const MOST_BOARDS = 48;

/**
 * Shows up to `size` boards. With `mayGrow`, a button adds `size` more at each press.
 * @param {LiveTournament} live @param {number} size
 */
export function boardsPart(live, size, { mayGrow = false } = {}) {
  const grid = h("div.live-games");
  const empty = nothing("No game is being played just now.");
  /**
   * The boards that are shown, by game id.
   * @type {Map<string, { element: Element, round: number, watching: AbortController }>}
   */
  const shown = new Map();
  let limit = size;
  const showMore = () => {
    limit += size;
    return part.reload();
  };
  const more = button("Show more boards", showMore, { hidden: true });

  /** @param {string} id @param {Element} [successor] */
  function remove(id, successor) {
    const { element, watching } = present(shown.get(id));
    element.replaceWith(...(successor ? [successor] : []));
    watching.abort();
    shown.delete(id);
  }

  /**
   * An ended game keeps its place until a new game needs it, so that no board moves under the pointer.
   * @param {TournamentGamesPage} page @param {Tournament} tournament
   */
  function show({ games, next }, { system, round, team_boards }) {
    if (system !== "arena") for (const [id, board] of shown) if (board.round !== round) remove(id);
    const ended = [...shown.keys()].filter((id) => !games.some((game) => game.id === id));
    for (const game of games.filter(({ id }) => !shown.has(id))) {
      const place = present(game.tournament);
      const watching = new AbortController();
      // Only where nothing is grouped into matches does a board's number tell the room anything.
      const isNumbered = !team_boards && (system === "swiss" || system === "round_robin");
      const element = liveGame(game, watching.signal, {
        caption: isNumbered ? `Board ${place.board}` : "In play",
      });
      if (shown.size >= limit) remove(present(ended.shift()), element);
      else grid.append(element);
      shown.set(game.id, { element, round: place.round, watching });
    }
    empty.hidden = shown.size > 0;
    more.hidden = !mayGrow || !next || limit >= MOST_BOARDS;
  }

  /** Removes the boards and stops watching their games. Call this when the part goes out of sight. */
  function rest() {
    [...shown.keys()].forEach((id) => remove(id));
  }

  live.signal.addEventListener("abort", () => shown.forEach(({ watching }) => watching.abort()));
  /** @returns {Promise<TournamentGamesPage>} */
  const load = () => live.request("GET", `/games?status=active&limit=${limit}`);
  const part = livePart(live, h("div.boards", {}, empty, grid, more), { load, show });
  return { ...part, rest };
}
