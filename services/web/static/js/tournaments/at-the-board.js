// What the game screen adds for a tournament's game: its name, a way to stop playing, and the way back.
import { h, redraw } from "../dom.js";
import { present } from "../errors.js";
import { navigate } from "../router.js";
import { client } from "../session.js";
import { button } from "../widgets.js";
import { isInDays } from "../words.js";
import { placeText } from "./board-words.js";
import { sidesOf } from "./matches.js";
import { isOver, tournamentPath } from "./words.js";
/** @import { Table } from "../game/table.js" */
/** @import { Stakes } from "./board-words.js" */

const BACK_AFTER_MS = 8_000;
const LAST_CLICKS_MS = 1_000; // a click this soon after the end was still meant for the game

/** @param {Table} table @param {Stakes} stakes */
export function tournamentHeading(table, stakes) {
  const board = present(table.game.tournament);
  const [words, tools] = [h("div"), h("div.row")];
  /** @param {string} part */
  const ask = async (part) => {
    stakes.tournament = await client.request("POST", `/v1/tournaments/${board.id}${part}`);
    show();
  };

  function show() {
    const { tournament, pairing } = stakes;
    const { name = "Tournament game", me } = tournament ?? {};
    const [place, teams] = [placeText(stakes, board), pairing?.white_team && sidesOf(pairing)];
    redraw(words, [name, place, teams], () => [
      h("h1", {}, h("a.link", { href: tournamentPath(board) }, h("bdi", {}, name))),
      place && h("p.muted", {}, place),
      teams &&
        h("p", {}, h("bdi", {}, teams.white.name), " (White) against ", h("bdi", {}, teams.black?.name)),
      pairing?.armageddon &&
        h("p", {}, "The match is level, and this game decides it. Black wins with a draw."),
    ]);
    // An arena pairs again within seconds, so its players may never get back to its page.
    const state = tournament?.system === "arena" && table.seat && !isOver(tournament) && me?.state;
    redraw(tools, state, () => [
      (state === "playing" || state === "waiting") &&
        button("Make this my last game", () => ask("/withdraw")),
      state === "withdrawn" && button("Play on after this game", () => ask("/join")),
    ]);
  }

  return { element: h("div.event", {}, words, tools), show };
}

/**
 * Leads a player back to the tournament once their game has ended, unless they touch anything first. Returns
 * a function to call as time passes, which gives the countdown's words, or null.
 * @param {Table} table @param {AbortSignal} signal @returns {(nowMs: number) => string | null}
 */
export function wayBack(table, signal) {
  const { tournament, time_control } = table.game;
  let isStaying = !table.active || isInDays(time_control);
  /** @type {number | null} */
  let endedAtMs = null;
  const stay = () => (isStaying ||= endedAtMs !== null && client.now() - endedAtMs > LAST_CLICKS_MS);
  for (const type of ["click", "keydown"]) addEventListener(type, stay, { signal });

  return (nowMs) => {
    if (!tournament || isStaying || table.active || !table.seat) return null;
    endedAtMs ??= nowMs;
    const leftMs = endedAtMs + BACK_AFTER_MS - nowMs;
    if (leftMs > 0) return `Back in ${Math.ceil(leftMs / 1000)} s`;
    isStaying = true;
    navigate(tournamentPath(tournament));
    return null;
  };
}
