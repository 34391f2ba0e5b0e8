// What the bracket and the pairings both say of a match.
import { withQuery } from "../lists.js";
import { pointsText } from "../words.js";
/** @import { Match, Pairing, Standing, StandingsPage } from "api" */
/** @import { LiveTournament } from "./live.js" */

/** @typedef {Pairing & { whiteSide: number }} MatchGame `whiteSide` is White's place in the match's `sides`. */
/** @typedef {Omit<Match, "games"> & { games: MatchGame[] }} SidedMatch */

const LARGEST_PAGE = 500;

/** @param {LiveTournament} live */
export async function readAllPlayers(live) {
  /** @type {Standing[]} */
  const rows = [];
  /** @type {string | null} */
  let cursor = null;
  do {
    /** @type {StandingsPage} */
    const page = await live.request("GET", withQuery("/standings", { limit: LARGEST_PAGE, cursor }));
    rows.push(...page.standings);
    cursor = page.next;
  } while (cursor);
  return rows;
}

/** Returns who each colour plays for: a team, or else the player. @param {Pairing} pairing */
export const sidesOf = ({ white, black, white_team, black_team }) => ({
  white: white_team ?? white,
  black: black_team ?? black,
});

/** Adds to each of a match's games which side had White. @param {Match} match @returns {SidedMatch} */
export const withSides = (match) => ({
  ...match,
  games: match.games.map((game) => ({
    ...game,
    whiteSide: Number(sidesOf(game).white.id !== match.sides[0]?.id),
  })),
});

/** Writes a game's result with the match's first side first, whichever colour that had. @param {MatchGame} game */
export function sidedResult({ result, whiteSide }) {
  if (!result) return "Live";
  const points = result.replaceAll("1/2", "½").split("-");
  return (whiteSide ? points.reverse() : points).join("–");
}

/** A match in play shows no 0–0, which would read as lost by both. @param {Match} match */
export const scoreText = ({ score, status }) =>
  status === "playing" && !score.some(Boolean) ? "Live" : score.map(pointsText).join("–");

/** Returns the words for what is unusual about a game. @param {Pairing} game */
export const gameRemarks = ({ armageddon, annulled, forfeit, corrected, result }) =>
  [
    armageddon && "Armageddon",
    annulled ? "annulled" : forfeit ? "forfeit" : result === "0-0" ? "both lost" : corrected && "corrected",
  ].filter((remark) => typeof remark === "string");

/** Explains the remarks on these games. @param {Pairing[]} games */
export const remarksLegend = (games) =>
  [
    games.some(({ armageddon }) => armageddon) &&
      "Armageddon: Black has less time, and wins the match with a draw.",
    games.some(({ annulled }) => annulled) &&
      "An annulled game counts for nobody, because one side left early.",
    games.some(({ result, annulled }) => result === "0-0" && !annulled) &&
      "0–0 gives neither a point: neither came, or the organiser ruled so.",
  ]
    .filter(Boolean)
    .join(" ");

/** Says what a knockout match's score does not, if anything. @param {Match} match */
export function verdictWords({ status, winner, decided_by, sides, games }) {
  if (status === "suspended") return "Suspended until a player returns";
  if (status !== "over") return games.at(-1)?.armageddon ? "Armageddon in play" : null;
  if (!winner) return sides.some(Boolean) ? "Lost by both" : "Not played";
  return {
    armageddon: "Won in Armageddon",
    disqualification: "Won by disqualification",
    next_round: "Corrected too late to change the winner",
    bye: null,
    score: null,
  }[decided_by ?? "score"];
}
