// How a tournament counts a finished game, which may differ from the game's own result.
import { client } from "../session.js";
/** @import { GameSummary, Pairing } from "api" */

/**
 * Returns null if there is no such board, or it cannot be read. The game's own result is then shown.
 * @param {GameSummary} game @returns {Promise<Pairing | null>}
 */
export async function readPairing({ tournament, outcome }) {
  if (!tournament || !outcome) return null;
  const path = `/v1/tournaments/${tournament.id}/rounds/${tournament.round}/boards/${tournament.board}`;
  /** @type {Promise<Pairing>} */
  const reading = client.request("GET", path);
  return reading.catch(() => null);
}
