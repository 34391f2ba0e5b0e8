// What a game means for its tournament, as people say it.
import { COLORS, opposite } from "../board/position.js";
import { capital, pointsText } from "../words.js";
import { sidesOf } from "./matches.js";
import { RESULT_TEXTS, roundText } from "./words.js";
/** @import { Color, Game, Match, Pairing, Tournament } from "api" */

/**
 * @typedef {object} Stakes What the tournament says of one game. Each part is null until it has been read.
 * @property {Tournament | null} tournament
 * @property {Pairing | null} pairing
 * @property {Match | null} match
 */

const MOST_REPLAYS = 2; // of games that nobody came to, as the server's `most_replays`

/** Says which game of a knockout's match this is, leaving out those that were replayed. @param {Stakes} stakes */
function gameText({ tournament, match, pairing }) {
  if (!match || !pairing || tournament?.system !== "knockout") return null;
  if (pairing.armageddon) return "Armageddon";
  if (tournament.team_boards) return null;
  const earlier = match.games.filter(({ board }) => board < pairing.board);
  const missed = earlier.filter(({ result, forfeit, corrected }) => result === "0-0" && forfeit && !corrected);
  return `Game ${earlier.length - Math.min(missed.length, MOST_REPLAYS) + 1} of ${tournament.games}`;
}

/** @param {Stakes} stakes @param {{ round: number, board: number }} place */
export function placeText(stakes, { round, board }) {
  const { tournament, match, pairing } = stakes;
  if (!tournament || tournament.system === "arena") return tournament && "Arena";
  const stage = match?.third_place ? "For third place" : roundText(tournament, round);
  return `${stage} · ${gameText(stakes) ?? `Board ${pairing?.team_board ?? board}`}`;
}

/**
 * Returns the score of a knockout's match, with this visitor's side first. A team's score is left out until
 * Armageddon, since the game's page does not follow the other boards.
 * @param {Stakes} stakes @param {Color[]} seats
 */
export function matchScore(stakes, seats) {
  const [{ match, pairing }, game, first] = [stakes, gameText(stakes), seats[0] ?? "white"];
  if (!match || !pairing || !game) return null;
  const sides = sidesOf(pairing);
  /** @param {Color} color */
  const points = (color) =>
    pointsText(match.score[match.sides.findIndex((side) => side?.id === sides[color]?.id)]);
  const score = `${points(first)} – ${points(opposite(first))}`;
  return pairing.armageddon && !pairing.result
    ? { points: game, label: "Black wins with a draw" }
    : { points: score, label: game };
}

/** Says how a knockout's match goes on after its latest game. @param {Stakes} stakes @param {Color[]} seats */
export function matchNews({ tournament, match, pairing }, seats) {
  if (tournament?.system !== "knockout" || !match || !pairing?.result) return null;
  if (match.status === "suspended") return "The match waits for its players";
  if (match.status !== "over") return "The match goes on";
  const sides = sidesOf(pairing);
  const color = COLORS.find((one) => sides[one]?.id === match.winner);
  if (!color) return "Neither side goes through";
  const isFinal = pairing.round === tournament.rounds;
  const [verb, rest] = match.third_place
    ? ["take", "third place"]
    : isFinal
      ? ["win", "the final"]
      : ["go", "through"];
  const isOwn = seats.includes(color) && !tournament.team_boards;
  return isOwn
    ? `You ${verb} ${rest}`
    : `${sides[color]?.name} ${verb === "go" ? "goes" : `${verb}s`} ${rest}`;
}

/** Says what a result is for somebody who plays the colours in `seats`. @param {string} result @param {Color[]} seats */
function countsAs(result, seats) {
  const winner = { "1-0": "white", "0-1": "black" }[result];
  if (!winner) return `Counts as ${result === "0-0" ? "0–0" : "a draw"}`;
  if (seats.length !== 1) return `Counts for ${capital(winner)}`;
  return `Counts as a ${seats[0] === winner ? "win" : "loss"}`;
}

/** @param {Pairing} pairing */
export const rulingText = ({ result, forfeit }) =>
  `${RESULT_TEXTS[result ?? ""]}${forfeit ? " by forfeit" : ""}`;

/**
 * Says how a finished game counts, or returns null if it counts as it ended.
 * @param {Stakes} stakes @param {Game} game @param {Color[]} seats @returns {[string, string] | null}
 */
export function countedWords({ pairing }, { outcome }, seats) {
  if (!pairing || !outcome) return null;
  if (pairing.annulled) return ["Annulled", "A player left with under half of their games completed"];
  if (!pairing.counted) return ["Does not count", "It ended after the arena did"];
  const differs = pairing.result !== outcome.result || pairing.forfeit !== (outcome.reason === "forfeit");
  if (pairing.corrected && pairing.result && differs)
    return [countsAs(pairing.result, seats), `The organiser set the result to ${rulingText(pairing)}`];
  return pairing.early_draw ? ["Draw, no points", "In an arena, a draw before move 10 scores nothing"] : null;
}
