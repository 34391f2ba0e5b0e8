// The standings and the crosstable, as tables.
import { h } from "../dom.js";
import { session } from "../session.js";
import { pointsText, pointsUnit } from "../words.js";
import { marksOf, placeCell } from "./marks.js";
import { tiebreakName } from "./words.js";
/** @import { CrosstableRow, Entrant, SheetEntry, Standing, Tournament } from "api" */
/** @import { Child } from "../dom.js" */

/** @typedef {{ headings: Child, cellsOf(row: CrosstableRow): Child }} Columns A crosstable's results. */
/** @typedef {(player: Entrant) => void} OnOpen */

const SHEET_LENGTH = 12; // how many of a player's latest results the standings show

/** @param {Entrant | null} player */
export const isMe = (player) => player !== null && player.id === session.player?.id;

/** @param {Child} text */
export const heading = (text, kind = "figure") => h(`th.${kind}`, { scope: "col" }, text);
/** @param {string} code */
export const tiebreakHeading = (code, text = code) =>
  heading(code === "WIN" ? "Wins" : h("abbr", { title: tiebreakName(code) }, text), "tiebreak");
/** @param {Pick<Standing, "tiebreaks">} row @param {string} code */
export const tiebreakValue = (row, code) => Number((row.tiebreaks[code] ?? 0).toFixed(2));
/** @param {Pick<Standing, "tiebreaks">} row @param {string} code */
export const tiebreakCell = (row, code) => h("td.tiebreak", {}, tiebreakValue(row, code));
/** @param {Standing} row */
const pointsCell = (row) => h("td.points", {}, pointsText(row.points));

/**
 * Returns the cell with a player's name, which is a button if there is an `onOpen`.
 * @param {Standing} row @param {Tournament} tournament @param {OnOpen} [onOpen]
 */
function nameCell(row, { team_boards }, onOpen) {
  const name = h("bdi", {}, row.player.name);
  return h(
    "th.entrant",
    { scope: "row" },
    h(
      "div",
      {},
      onOpen
        ? h("button.name", { type: "button", onclick: () => onOpen(row.player) }, name)
        : h("span.name", {}, name),
      row.bot && h("small", {}, "BOT"),
      row.rating != null && h("small.elo", {}, Math.round(row.rating)),
      marksOf(row),
      row.on_streak && h("small.streak", { title: "The next game counts double" }, "×2"),
    ),
    team_boards !== null && h("small.squad", {}, h("bdi", {}, row.team?.name ?? "In no team")),
  );
}

/**
 * @template {Standing} Row @param {string} kind @param {Child} headings @param {Row[]} rows
 * @param {(row: Row) => Child} cellsOf
 */
function table(kind, headings, rows, cellsOf) {
  const lines = rows.map((row) => h(isMe(row.player) ? "tr.own" : "tr", {}, cellsOf(row)));
  return h(`table.scores.${kind}`, {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, lines));
}

/**
 * Returns how a result is shown: its `mark`, the `tone` that colours it, and the `words` that explain it.
 * @param {SheetEntry} result @param {Tournament} tournament
 */
export function scoreOf({ points, kind }, { system }) {
  if (kind === "uncounted") return { mark: "–", tone: "idle", words: "Ended too late to count" };
  if (kind === "annulled") return { mark: "×", tone: "idle", words: "Annulled: it counts for nobody" };
  if (kind === "early_draw") return { mark: "½", tone: "void", words: "A draw before move 10: no points" };
  if (points === null) return { mark: "•", tone: "live", words: "In play" };
  const mark = pointsText(points);
  if (kind === "bye") return { mark: points ? mark : "–", tone: "idle", words: "No opponent in this round" };
  if (kind === "requested_bye") return { mark, tone: "idle", words: "A bye, on request" };
  const tone = points === 0 ? "lost" : points >= (system === "arena" ? 2 : 1) ? "won" : "drawn";
  if (kind === "forfeit") {
    const sign = points ? "+" : "−";
    return { mark: system === "arena" ? mark : sign, tone, words: `${points ? "Won" : "Lost"} by forfeit` };
  }
  return { mark, tone, words: `${mark} ${pointsUnit(points)}` };
}

/** @param {SheetEntry} result @param {Tournament} tournament */
export function scoreChip(result, tournament) {
  const { mark, tone, words } = scoreOf(result, tournament);
  return h(`span.score.${tone}`, { title: words }, mark);
}

/**
 * Shows a player's latest results. Where the rows share their rounds, each round has a place of its own.
 * @param {SheetEntry[]} results @param {Tournament} tournament
 */
function sheetCell(results, tournament) {
  const { system, round: last } = tournament;
  const inRounds = Array.from({ length: last }, (_, index) =>
    results.find(({ round }) => round === index + 1),
  );
  const sheet = system === "swiss" || system === "round_robin" ? inRounds : results;
  const gap = () => h("span.score.idle", { title: "Not in this round" }, "·");
  return h(
    "td.sheet-of-scores",
    {},
    sheet.slice(-SHEET_LENGTH).map((one) => (one ? scoreChip(one, tournament) : gap())),
  );
}

/** @param {(Standing | CrosstableRow)[]} rows @param {Tournament} tournament @param {OnOpen} [onOpen] */
export function standingsTable(rows, tournament, onOpen) {
  if (!tournament.round)
    return table("standings", [heading("#", "place"), heading("Player", "entrant")], rows, (row) => [
      placeCell(row, tournament),
      nameCell(row, tournament, onOpen),
    ]);
  const hasSheet = "results" in rows[0];
  // The tie-breaks of a team event are those of its teams.
  const codes = tournament.team_boards
    ? []
    : tournament.tiebreaks.filter((code) => code !== "DE").slice(0, 1);
  const headings = [
    heading("#", "place"),
    heading("Player", "entrant"),
    hasSheet && heading("Results", "sheet-of-scores"),
    heading("Points"),
    codes.map((code) => tiebreakHeading(code, "Tie-break")),
  ];
  return table("standings", headings, rows, (row) => [
    placeCell(row, tournament),
    nameCell(row, tournament, onOpen),
    "results" in row && sheetCell(row.results, tournament),
    pointsCell(row),
    codes.map((code) => tiebreakCell(row, code)),
  ]);
}

/** @param {CrosstableRow[]} rows @param {Tournament} tournament @param {OnOpen} onOpen */
export function crosstable(rows, tournament, onOpen) {
  const middle = { swiss: byRound, knockout: inOrder, round_robin: byOpponent, arena: inOrder }[
    tournament.system
  ](rows, tournament);
  const { tiebreaks } = tournament;
  const headings = [
    heading("#", "place"),
    heading("Player", "entrant"),
    heading("Points"),
    middle.headings,
    tiebreaks.map((code) => tiebreakHeading(code)),
  ];
  return table("cross", headings, rows, (row) => [
    placeCell(row, tournament),
    nameCell(row, tournament, onOpen),
    pointsCell(row),
    middle.cellsOf(row),
    tiebreaks.map((code) => tiebreakCell(row, code)),
  ]);
}

/** @param {SheetEntry} result @param {Tournament} tournament @param {...Child} before */
function linked(result, tournament, ...before) {
  const content = [before, scoreChip(result, tournament)];
  return result.game_id ? h("a", { href: `/game/${result.game_id}` }, content) : h("span", {}, content);
}

/** @param {CrosstableRow[]} rows @param {Tournament} tournament @returns {Columns} */
function byRound(rows, tournament) {
  const rounds = Array.from({ length: tournament.round }, (_, index) => index + 1);
  const names = new Map(rows.map(({ number, player }) => [number, player.name]));
  /** @param {SheetEntry | undefined} result */
  const cell = (result) => {
    if (!result) return h("td.meeting");
    const { opponent, color } = result;
    const against = opponent && color ? `${opponent}${color[0]}` : "bye";
    const title = opponent && names.get(opponent);
    return h("td.meeting", {}, linked(result, tournament, h("small", { title }, against)));
  };
  return {
    headings: [heading("No."), rounds.map((round) => heading(`R${round}`, "meeting"))],
    cellsOf: ({ number, results }) => [
      h("td.tiebreak", {}, number),
      rounds.map((round) => cell(results.find((result) => result.round === round))),
    ],
  };
}

/** @param {CrosstableRow[]} rows @param {Tournament} tournament @returns {Columns} */
function byOpponent(rows, tournament) {
  /** @param {CrosstableRow} row @param {CrosstableRow} other */
  const cell = (row, other) =>
    h(
      row === other ? "td.meeting.self" : "td.meeting",
      {},
      row.results
        .filter(({ opponent }) => opponent === other.number)
        .map((result) => linked(result, tournament)),
    );
  return {
    headings: rows.map(({ rank, player }) => heading(h("abbr", { title: player.name }, rank), "meeting")),
    cellsOf: (row) => rows.map((other) => cell(row, other)),
  };
}

/** @param {CrosstableRow[]} _ @param {Tournament} tournament @returns {Columns} */
const inOrder = (_, tournament) => ({
  headings: [heading("Latest results", "run"), heading("Games")],
  cellsOf: ({ results, games }) => [
    h(
      "td.run",
      {},
      results.map((result) => linked(result, tournament)),
    ),
    h("td.tiebreak", {}, games),
  ],
});
