// What a game means for its tournament, as people say it.
import { COLORS, opposite } from "../board/position.js";
import { pointsText, pointsUnit } from "../words.js";
import { sidesOf } from "./matches.js";
import { countdownText, isOver, roundText } from "./words.js";
/** @import { Color, Match, Pairing, Tournament } from "api" */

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
  const missed = earlier.filter(
    ({ result, forfeit, corrected }) => result === "0-0" && forfeit && !corrected,
  );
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

/** Whether an arena has ended, so that its games in play no longer count. @param {Stakes} stakes @param {number} nowMs */
export const isArenaOver = ({ tournament }, nowMs) =>
  tournament?.system === "arena" && (isOver(tournament) || nowMs >= (tournament.ends_at ?? Infinity));

/** Returns a player's points in an arena, and the time that it has left. @param {Stakes} stakes @param {number} nowMs */
export function arenaScore(stakes, nowMs) {
  const { system, me, ends_at } = stakes.tournament ?? {};
  if (system !== "arena" || !me || !ends_at) return null;
  const label = isArenaOver(stakes, nowMs) ? "Arena over" : `${countdownText(ends_at - nowMs)} left`;
  return { points: `${pointsText(me.points)} ${pointsUnit(me.points)}`, label };
}
