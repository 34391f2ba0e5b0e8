// How a game ended, as people say it. Every page takes its words for a result from here.
import { opposite } from "./board/position.js";
import { present } from "./errors.js";
import { capital } from "./words.js";
/** @import { Color, GameSummary, Outcome, Pairing, Reason } from "api" */

/** @typedef {[headline: string, reason: string]} Words */

/** @type {Record<string, string>} */
export const RESULT_TEXTS = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "0-0": "0–0" };

/** @type {Partial<Record<Reason, string>>} */
const DRAWS = {
  stalemate: "Stalemate: no legal move, and no check",
  threefold_repetition: "The same position came up three times",
  fivefold_repetition: "The same position came up five times",
  fifty_moves: "Fifty moves without a capture or a pawn move",
  seventy_five_moves: "Seventy-five moves without a capture or a pawn move",
  move_limit: "The game reached 4,000 moves",
  insufficient_material: "Neither side has the pieces to mate",
  dead_position: "Neither side can ever mate from here",
  agreement: "By agreement",
  resignation: "One side resigned, but the other could not have mated",
  timeout_vs_insufficient_material: "Time ran out, but the other side could not have mated",
  abandoned: "One side left, and the other took a draw",
};

/** Names an outcome that is neither a win nor a draw, or returns null. @param {Outcome} outcome */
function nonResult({ reason, winner, result }) {
  if (reason === "aborted") return "Aborted";
  if (reason === "forfeit" && !winner) return "0–0";
  return result === "*" ? "Void" : null;
}

/** Returns the result as a list shows it to somebody who did not play. @param {Outcome} outcome */
export const outcomeMark = (outcome) => nonResult(outcome) ?? RESULT_TEXTS[outcome.result];

/**
 * Returns the result in a word or two, for the player of `color`, with the tone that colours it.
 * @param {GameSummary} game @param {Color} color @param {Pairing | null} [pairing]
 * @returns {[tone: "gain" | "loss" | "even", label: string]}
 */
export function outcomeLabel(game, color, pairing = null) {
  const outcome = present(game.outcome);
  const counted = pairing && countedWords(pairing, outcome, [color]);
  if (counted) return ["even", counted[0]];
  const odd = nonResult(outcome);
  if (!outcome.winner) return [odd === "0–0" ? "loss" : "even", odd ?? "Draw"];
  if (game.mode === "local") return ["even", `${capital(outcome.winner)} won`];
  return outcome.winner === color ? ["gain", "Won"] : ["loss", "Lost"];
}

/**
 * Says how a finished game ended, to somebody who plays the colours in `seats`. If the `pairing` shows that
 * its tournament counts it differently, the words say that instead.
 * @param {GameSummary} game @param {Color[]} [seats] @param {Pairing | null} [pairing] @returns {Words}
 */
export function outcomeWords(game, seats = [], pairing = null) {
  const outcome = present(game.outcome);
  const { winner, reason } = outcome;
  const counted = pairing && countedWords(pairing, outcome, seats);
  if (counted) return counted;
  const odd = nonResult(outcome);
  if (odd === "Aborted") return ["Game aborted", abortCause(game, seats)];
  if (odd === "0–0") return [odd, "Neither player came"];
  if (odd) return [odd, "The operator has ruled that it does not count"];
  const ruled = reason === "ruling" && rulingWords(game);
  const unknown = capital(reason.replaceAll("_", " "));
  if (!winner) return ["Draw", ruled || (DRAWS[reason] ?? unknown)];
  const own = seats.length === 1 ? seats[0] : null;
  const loser = own === opposite(winner) ? "You" : capital(opposite(winner));
  /** @type {Partial<Record<Reason, string>>} */
  const wins = {
    checkmate: "By checkmate",
    resignation: `${loser} resigned`,
    timeout: `${loser} ran out of time`,
    abandoned: `${loser} left the game`,
    forfeit: `${loser} made no first move in time`,
  };
  const headline = own ? (own === winner ? "You won" : "You lost") : `${capital(winner)} wins`;
  return [headline, ruled || (wins[reason] ?? unknown)];
}

/** @param {GameSummary} game */
function rulingWords({ outcome, tournament }) {
  if (outcome?.corrected) return "The operator has corrected the result";
  return tournament ? "By the organiser's or the operator's ruling" : "By the operator's ruling";
}

// An outcome doesn't say whether a game was aborted by hand, but the wait before it does.
/** @param {GameSummary} game */
const firstMoveMs = ({ mode }) => (mode === "random" ? 30_000 : 86_400_000);

/** @param {GameSummary} game @param {Color[]} seats */
function abortCause(game, seats) {
  if (game.tournament) return "The organiser or the operator called it off";
  if (game.ply >= 2 || game.mode === "arranged") return "The operator called it off";
  const waitedMs = (game.finished_at ?? 0) - (game.last_move_at ?? game.created_at);
  const by = game.outcome?.by;
  if (!by) return "It was called off before both sides had moved";
  const who = seats.length === 1 && seats[0] === by ? "You" : capital(by);
  return waitedMs < firstMoveMs(game) ? `${who} called it off` : `${who} made no first move in time`;
}

/** @param {Pairing} pairing */
export const rulingText = ({ result, forfeit }) =>
  `${RESULT_TEXTS[result ?? ""]}${forfeit ? " by forfeit" : ""}`;

/** @param {string} result @param {Color[]} seats */
function countsAs(result, seats) {
  const winner = { "1-0": "white", "0-1": "black" }[result];
  if (!winner) return `Counts as ${result === "0-0" ? "0–0" : "a draw"}`;
  if (seats.length !== 1) return `Counts for ${capital(winner)}`;
  return `Counts as a ${seats[0] === winner ? "win" : "loss"}`;
}

/** @param {Pairing} pairing @param {Outcome} outcome @param {Color[]} seats @returns {Words | null} */
function countedWords(pairing, outcome, seats) {
  if (pairing.annulled) return ["Annulled", "A player left with under half of their games completed"];
  if (!pairing.counted) return ["Does not count", "It ended after the arena did"];
  const differs = pairing.result !== outcome.result || pairing.forfeit !== (outcome.reason === "forfeit");
  if (pairing.corrected && pairing.result && differs)
    return [countsAs(pairing.result, seats), `The organiser set the result to ${rulingText(pairing)}`];
  if (nonResult(outcome) === "Void" && pairing.result && pairing.result !== "0-0")
    return ["Void", `It changes no rating, but the tournament still scores it as ${rulingText(pairing)}`];
  return pairing.early_draw ? ["Draw, no points", "In an arena, a draw before move 10 scores nothing"] : null;
}
