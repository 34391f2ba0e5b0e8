// Which results the player has seen, so that no other tab or later visit tells of them again.
import { recall, remember } from "./storage.js";

const MOST_KEPT = 100;

/** @returns {[gameId: string, newsAtMs: number][]} */
const kept = () => JSON.parse(recall("seen-results") ?? "[]");

/** @param {string} gameId @param {number} atMs When the game ended, or was corrected. */
export const isSeen = (gameId, atMs) => kept().some(([id, seenMs]) => id === gameId && seenMs >= atMs);

/** @param {string} gameId @param {number} atMs */
export function noteSeen(gameId, atMs) {
  const others = kept().filter(([id]) => id !== gameId);
  remember("seen-results", JSON.stringify([...others, [gameId, atMs]].slice(-MOST_KEPT)));
}
