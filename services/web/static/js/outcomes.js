// How a game ended, as people say it.
import { opposite } from "./board/position.js";
import { present } from "./errors.js";
import { capital } from "./words.js";
/** @import { Color, GameSummary, Outcome, Reason } from "api" */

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
  ruling: "By the operator's ruling",
};

/** @param {Outcome} outcome */
export const isDoubleForfeit = ({ reason, winner }) => reason === "forfeit" && !winner;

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

/**
 * Says how a finished game ended, to somebody who plays the colours in `seats`.
 * @param {GameSummary} game @param {Color[]} [seats] @returns {[headline: string, reason: string]}
 */
export function outcomeWords(game, seats = []) {
  const { winner, reason } = present(game.outcome);
  if (reason === "aborted") return ["Game aborted", abortCause(game, seats)];
  if (isDoubleForfeit(present(game.outcome))) return ["0–0", "Neither player came"];
  if (game.outcome?.result === "*") return ["Void", "The operator has ruled that this game does not count"];
  const ruled = reason === "ruling" && game.tournament && "By the organiser's or the operator's ruling";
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
    ruling: ruled || DRAWS.ruling,
  };
  const headline = own ? (own === winner ? "You won" : "You lost") : `${capital(winner)} wins`;
  return [headline, wins[reason] ?? unknown];
}
