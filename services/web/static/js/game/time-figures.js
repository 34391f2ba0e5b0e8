// Where a game's time went: what each side was charged, and what it was not.
import { COLORS } from "../board/position.js";
import { h, svg } from "../dom.js";
import { nothing } from "../lists.js";
import { capital, durationText, moveName } from "../words.js";
/** @import { Color, Game, TimeAccount, TurnTime } from "api" */
/** @import { Child } from "../dom.js" */

/** @typedef {[label: string, value: (color: Color) => Child]} SidesRow */
/** @typedef {[label: string, partMs: (turn: TurnTime) => number]} TimeRow */

/** @type {TimeRow[]} */
const ROWS = [
  ["Thinking, on the clock", (turn) => turn.charged_ms],
  ["Free: network lag", (turn) => turn.credits.lag_ms],
  ["Free: server delay", (turn) => turn.credits.server_ms],
  ["Free: server outage", (turn) => turn.credits.outage_ms],
];
/** @type {TimeRow} */
const ADDED_ROW = ["Added by the admin", (turn) => turn.added_ms];

/** @param {Game} game @param {TimeAccount} account */
export function timeFigures(game, { moves, flag, last_turn }) {
  const turns = last_turn ? [...moves, last_turn] : moves;
  if (!moves.length) return nothing("Nobody has moved yet.");
  const longest = turns.reduce((a, b) => (b.charged_ms > a.charged_ms ? b : a));
  /** @param {TurnTime} turn */
  const name = (turn) =>
    (turn !== last_turn && moveName(game, turn.ply)) || `${capital(turn.color)}'s last turn`;
  return [
    bars(turns, longest.charged_ms, name),
    h("p.muted", {}, `The longest think was ${durationText(longest.charged_ms)}, on ${name(longest)}.`),
    totals(turns),
    flag &&
      h(
        "p.muted",
        {},
        `${capital(flag.color)}'s time ran out after ${durationText(flag.elapsed_ms)} on one move.`,
      ),
  ];
}

/**
 * White's turns rise from the middle line, and Black's hang from it.
 * @param {TurnTime[]} turns @param {number} longestMs @param {(turn: TurnTime) => string} name
 */
function bars(turns, longestMs, name) {
  /** @param {TurnTime} turn @param {number} index */
  const bar = (turn, index) => {
    const height = 0.02 + (0.93 * turn.charged_ms) / (longestMs || 1);
    return svg(
      `rect.${turn.color}`,
      { x: index + 0.1, width: 0.8, y: turn.color === "white" ? -height : 0, height },
      svg("title", {}, `${name(turn)}: ${durationText(turn.charged_ms)}`),
    );
  };
  const viewBox = `0 -1 ${Math.max(turns.length, 24)} 2`;
  const label = "The time of each move: White's above the line, and Black's below";
  return svg(
    "svg.move-times",
    { viewBox, preserveAspectRatio: "none", role: "img", "aria-label": label },
    turns.map(bar),
  );
}

/** @param {TurnTime[]} turns */
function totals(turns) {
  /** @param {Color} color @param {TimeRow[1]} part */
  const total = (color, part) =>
    turns.reduce((sum, turn) => sum + (turn.color === color ? part(turn) : 0), 0);
  const rows = turns.some((turn) => turn.added_ms) ? [...ROWS, ADDED_ROW] : ROWS;
  return sidesTable(rows.map(([label, part]) => [label, (color) => durationText(total(color, part))]));
}

/** Builds a table with a column for each colour. @param {SidesRow[]} rows */
export function sidesTable(rows) {
  /** @param {SidesRow} row */
  const row = ([label, value]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      COLORS.map((color) => h("td", {}, value(color))),
    );
  const head = h(
    "tr",
    {},
    h("td"),
    COLORS.map((color) => h("th", { scope: "col" }, capital(color))),
  );
  return h("table.sides", {}, h("thead", {}, head), h("tbody", {}, rows.map(row)));
}
