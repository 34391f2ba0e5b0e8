// What the bracket and the pairings both say of a match.
import { withQuery } from "../lists.js";
import { pointsText } from "../words.js";
/** @import { Match, Pairing, Standing, StandingsPage } from "api" */
/** @import { LiveTournament } from "./live.js" */

/** @typedef {Pairing & { whiteSide: number }} MatchGame `whiteSide` is White's place in the match's `sides`. */
/** @typedef {Omit<Match, "games"> & { games: MatchGame[] }} SidedMatch */

const LARGEST_PAGE = 500;

/** A player who has had a board never changes teams. @type {WeakMap<LiveTournament, Map<string, string>>} */
const knownTeams = new WeakMap();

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

/**
 * Returns a function that adds to each game of one of these matches which side had White.
 * @param {LiveTournament} live @param {Match[]} matches @returns {Promise<(match: Match) => SidedMatch>}
 */
export async function readSides(live, matches) {
  const teamOf = knownTeams.get(live) ?? new Map();
  knownTeams.set(live, teamOf);
  const seated = matches.flatMap(({ games }) => games.flatMap(({ white, black }) => [white.id, black?.id]));
  if (live.tournament.team_boards && seated.some((id) => id && !teamOf.has(id))) {
    const rows = new Map((await readAllPlayers(live)).map(({ player, team }) => [player.id, team?.id]));
    for (const id of seated) if (id) teamOf.set(id, rows.get(id));
  }
  return (match) => ({
    ...match,
    games: match.games.map((game) => ({
      ...game,
      whiteSide: Number((teamOf.get(game.white.id) ?? game.white.id) !== match.sides[0]?.id),
    })),
  });
}

/** Writes a game's result with the match's first side first, whichever colour that had. @param {MatchGame} game */
export function sidedResult({ result, whiteSide }) {
  if (!result) return "Live";
  const points = result.replaceAll("1/2", "½").split("-");
  return (whiteSide ? points.reverse() : points).join("–");
}

/** @param {Pick<Match, "score">} match */
export const scoreText = ({ score }) => score.map(pointsText).join("–");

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
