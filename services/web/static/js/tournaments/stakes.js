// Reads what a tournament says of the game that is shown: its match, and the result that counts.
import { withQuery } from "../lists.js";
import { client } from "../session.js";
/** @import { CrosstablePage, Match, Pairing, Round, Teams, Tournament, TournamentBoard } from "api" */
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
  const stakes = { tournament: null, pairing: null, match: null, sides: null, isEarlyDraw: false };
  const place = table.game.tournament;
  /** @type {string | null} */
  let readFor = null;
  let turn = 0;
  /** @template Answer @param {string} part @returns {Promise<Answer>} */
  const read = (part) => client.request("GET", `/v1/tournaments/${place?.id}${part}`, undefined, { signal });

  /** @param {Pairing} pairing @param {Match} match */
  async function readSides({ white }, match) {
    /** @type {Teams | null} */
    const found = stakes.tournament?.team_boards ? await read("/teams") : null;
    const team = found?.teams.find(({ players }) => players.some(({ id }) => id === white.id));
    const ofWhite = match.sides.find((side) => side?.id === (team ?? white).id);
    const ofBlack = match.sides.find((side) => side !== ofWhite);
    return ofWhite && ofBlack ? { white: ofWhite, black: ofBlack } : null;
  }

  /** Only a player's sheet says whether a draw was too early to score. @param {Pairing} pairing */
  async function readIsEarlyDraw({ white, game_id }) {
    /** @type {CrosstablePage} */
    const { standings } = await read(withQuery("/crosstable", { player: white.id, limit: 1 }));
    return standings[0].results.some((line) => line.game_id === game_id && line.kind === "early_draw");
  }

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
      return pairing && match
        ? { pairing, match, sides: stakes.sides ?? (await readSides(pairing, match)) }
        : {};
    }
    if (table.active) return {};
    /** @type {Pairing} */
    const pairing = await read(`/rounds/${round}/boards/${board}`);
    const isArenaDraw = system === "arena" && pairing.result === "1/2-1/2";
    return { pairing, isEarlyDraw: isArenaDraw && (await readIsEarlyDraw(pairing)) };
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
