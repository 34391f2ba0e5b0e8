// Reads what a tournament says of the game that is shown: its match, and the result that counts.
import { follow } from "../news.js";
import { client } from "../session.js";
import { LARGEST_SMALL_FIELD } from "./live.js";
/** @import { Pairing, Round, Tournament, TournamentBoard, TournamentEvent } from "api" */
/** @import { Table } from "../game/table.js" */
/** @import { Stakes } from "./board-words.js" */

// The tournament counts a game a moment after it ends, so its board is read again after these waits.
const WAITS_MS = [250, 500, 1_000, 2_000, 4_000, 8_000];
const LAST_LOOK_MS = 20_000;

/**
 * Returns the stakes, which `update()` fills in as the game goes. The tournament is read at the game's start,
 * end and correction. Only the players of a small one watch it, since thousands may be at the boards.
 * @param {Table} table @param {AbortSignal} signal @param {() => void} onChange
 */
export function followStakes(table, signal, onChange) {
  /** @type {Stakes} */
  const stakes = { tournament: null, pairing: null, match: null };
  const place = table.game.tournament;
  /** @type {string | null} */
  let readFor = null;
  let [turn, lastLook] = [0, 0];
  /** @template Answer @param {string} part @returns {Promise<Answer>} */
  const read = (part) => client.request("GET", `/v1/tournaments/${place?.id}${part}`, undefined, { signal });

  /** @param {TournamentBoard} place @returns {Promise<Partial<Stakes>>} */
  async function readBoard({ round, board }) {
    /** @type {Tournament} */
    const tournament = stakes.tournament ?? (await read(""));
    if (!stakes.tournament && table.seat && tournament.players <= LARGEST_SMALL_FIELD) watch(tournament.id);
    const { system, team_boards } = (stakes.tournament = tournament);
    if (system === "knockout" || team_boards) {
      /** @type {Round} */
      const { pairings, matches } = await read(`/rounds/${round}`);
      const pairing = pairings.find((one) => one.board === board);
      const match = matches.find((one) => one.match === pairing?.match);
      return pairing && match ? { pairing, match } : {};
    }
    /** @type {Pairing | null} */
    const pairing = table.active ? null : await read(`/rounds/${round}/boards/${board}`);
    // An arena is read after the board, so that its score includes this game.
    return system === "arena" && table.seat ? { pairing, tournament: await read("") } : { pairing };
  }

  /** @param {string} id */
  function watch(id) {
    /** @param {Tournament} tournament @param {TournamentEvent[]} events */
    const hear = (tournament, events) => {
      stakes.tournament = tournament;
      if (!table.active && events.length) refresh();
      else onChange();
    };
    // If the watch ends, the game can still be played.
    if (!signal.aborted)
      signal.addEventListener(
        "abort",
        client.watchTournament(id, hear, () => {}),
      );
  }

  async function refresh() {
    const asked = ++turn;
    if (!place) return;
    for (const waitMs of WAITS_MS) {
      // The game can be played without any of this, so a failure is only tried again.
      const news = await readBoard(place).catch(() => null);
      if (asked !== turn || signal.aborted) return;
      Object.assign(stakes, news);
      awaitArenasEnd();
      onChange();
      if (news && (table.active || news.pairing?.result || news.pairing?.counted === false)) return;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }

  /** An outage may have extended the arena, so it is read again just before it would end. */
  function awaitArenasEnd() {
    clearTimeout(lastLook);
    const leftMs = (stakes.tournament?.ends_at ?? 0) - client.now() - LAST_LOOK_MS;
    if (table.active && table.seat && leftMs > 0)
      lastLook = setTimeout(refresh, leftMs + (Math.random() * LAST_LOOK_MS) / 2);
  }

  function update() {
    const outcome = JSON.stringify(table.game.outcome);
    if (outcome !== readFor) refresh();
    readFor = outcome;
  }

  client.addEventListener("result_set", ({ detail }) => detail.tournament_id === place?.id && refresh(), {
    signal,
  });
  follow([], () => void refresh(), signal);
  return { stakes, update };
}
