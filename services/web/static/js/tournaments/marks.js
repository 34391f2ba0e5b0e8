// What is unusual about a row of the standings: its marks, and the sentences that explain them.
import { h } from "../dom.js";
/** @import { SheetEntry, Tournament } from "api" */

/**
 * @typedef {{ state?: string, annulled?: boolean, eliminated?: boolean, removed?: boolean, level?: boolean,
 *   results?: SheetEntry[] }} Marked A player's row or a team's.
 */

const ABSENCES = new Set(["paused", "withdrawn", "removed", "eliminated", "disqualified"]);

/** @param {Marked} row */
const wordsOf = ({ state = "", annulled, eliminated, removed }) =>
  [
    ABSENCES.has(state) && state,
    removed ? "removed" : eliminated && "eliminated",
    annulled && "annulled",
  ].filter((word) => typeof word === "string");

/** @param {Marked} row */
export const marksOf = (row) => wordsOf(row).map((word) => h("small.absence", {}, word));

/** Before the first round everybody is level, which is no news. @param {Marked} row @param {Tournament} tournament */
const isLevel = ({ level }, { round }) => Boolean(level) && round > 0;

/** @param {Marked & { rank: number }} row @param {Tournament} tournament */
export const placeCell = (row, tournament) =>
  h("td.place", {}, isLevel(row, tournament) && h("abbr", { title: "Level" }, "="), row.rank);

/** Explains the marks that these rows have. @param {Marked[]} rows @param {Tournament} tournament */
export function marksLegend(rows, tournament) {
  const words = new Set(rows.flatMap(wordsOf));
  const results = rows.flatMap((row) => row.results ?? []);
  /** @param {string} wanted */
  const has = (wanted) => results.some(({ kind }) => kind === wanted);
  return [
    rows.some((row) => isLevel(row, tournament)) &&
      "=: level on points and every tie-break, so the starting order decides.",
    words.has("eliminated") && "Eliminated: lost a match, and is out.",
    words.has("disqualified") && "Disqualified: ranked last, with no medal.",
    words.has("annulled") && "Annulled: left before completing half of their games.",
    has("annulled") && "×: an annulled game, which counts for nobody.",
    has("early_draw") && "A struck-out ½ is a draw before move 10, which scores nothing.",
  ]
    .filter(Boolean)
    .join(" ");
}
