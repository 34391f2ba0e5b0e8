// What the game screen adds for a tournament's game: its name, a way to stop playing, and the way back.
import { h, redraw } from "../dom.js";
import { present } from "../errors.js";
import { navigate } from "../router.js";
import { client } from "../session.js";
import { button } from "../widgets.js";
import { isInDays } from "../words.js";
import { isOver, tournamentPath } from "./words.js";
/** @import { Tournament } from "api" */
/** @import { Table } from "../game/table.js" */

const BACK_AFTER_MS = 8_000;
const LAST_CLICKS_MS = 1_000; // a click this soon after the end was still meant for the game

/**
 * The tournament is read once and not watched, since thousands of players may be at their boards.
 * @param {Table} table
 */
export function tournamentHeading(table) {
  const { id, round, board } = present(table.game.tournament);
  const [words, tools] = [h("div"), h("div.row")];
  /** @type {Tournament | null} */
  let tournament = null;
  /** @param {string} method */
  const ask = async (method, part = "") => {
    tournament = await client.request(method, `/v1/tournaments/${id}${part}`);
    show();
  };

  function show() {
    const { name = "Tournament game", system, rounds, me } = tournament ?? {};
    const place = system === "arena" ? "Arena" : system && `Round ${round} of ${rounds} · Board ${board}`;
    redraw(words, [name, place], () => [
      h("h1", {}, h("a.link", { href: tournamentPath({ id }) }, h("bdi", {}, name))),
      place && h("p.muted", {}, place),
    ]);
    // An arena pairs again within seconds, so its players may never get back to its page.
    const state = tournament?.system === "arena" && table.seat && !isOver(tournament) && me?.state;
    redraw(tools, state, () => [
      (state === "playing" || state === "waiting") &&
        button("Make this my last game", () => ask("POST", "/withdraw")),
      state === "withdrawn" && button("Play on after this game", () => ask("POST", "/join")),
    ]);
  }

  show();
  ask("GET").catch(() => {}); // the game can be played without the tournament's name
  return h("div.event", {}, words, tools);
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
