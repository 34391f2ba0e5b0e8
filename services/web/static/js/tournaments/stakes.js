// Reads what a tournament says of the game that is shown: its match, and the result that counts.
import { client } from "../session.js";
/** @import { Pairing, Round, Tournament, TournamentBoard } from "api" */
/** @import { Table } from "../game/table.js" */
/** @import { Stakes } from "./board-words.js" */

// The tournament counts a game a moment after it ends, so its board is read again after these waits.
const WAITS_MS = [250, 500, 1_000, 2_000, 4_000, 8_000];

/**
 * Returns the stakes, which `update()` fills in as the game goes. The tournament is read at the game's start,
 * end and correction, and is not watched, since thousands of players may be at their boards.
 * @param {Table} table @param {AbortSignal} signal @param {() => void} onChange
 */
export function followStakes(table, signal, onChange) {
  /** @type {Stakes} */
  const stakes = { tournament: null, pairing: null, match: null };
  const place = table.game.tournament;
  /** @type {string | null} */
  let readFor = null;
  let turn = 0;
  /** @template Answer @param {string} part @returns {Promise<Answer>} */
  const read = (part) => client.request("GET", `/v1/tournaments/${place?.id}${part}`, undefined, { signal });

  /** @param {TournamentBoard} place @returns {Promise<Partial<Stakes>>} */
  async function readBoard({ round, board }) {
    /** @type {Tournament} */
    const tournament = stakes.tournament ?? (await read(""));
    const { system, team_boards } = (stakes.tournament = tournament);
    if (system === "knockout" || team_boards) {
      /** @type {Round} */
      const { pairings, matches } = await read(`/rounds/${round}`);
      const pairing = pairings.find((one) => one.board === board);
      const match = matches.find((one) => one.match === pairing?.match);
      return pairing && match ? { pairing, match } : {};
    }
    if (table.active) return {};
    /** @type {Pairing} */
    const pairing = await read(`/rounds/${round}/boards/${board}`);
    return { pairing };
  }

  async function refresh() {
    const asked = ++turn;
    if (!place) return;
    for (const waitMs of WAITS_MS) {
      // The game can be played without any of this, so a failure is only tried again.
      const news = await readBoard(place).catch(() => null);
      if (asked !== turn || signal.aborted) return;
      Object.assign(stakes, news);
      onChange();
      if (news && (table.active || news.pairing?.result || news.pairing?.counted === false)) return;
      await new Promise((resolve) => setTimeout(resolve, waitMs));
    }
  }

  function update() {
    const outcome = JSON.stringify(table.game.outcome);
    if (outcome !== readFor) refresh();
    readFor = outcome;
  }

  client.addEventListener("result_set", ({ detail }) => detail.tournament_id === place?.id && refresh(), {
    signal,
  });
  // A result that was set while the socket was down sent no message.
  client.addEventListener("online", () => table.active || refresh(), { signal });
  return { stakes, update };
}
