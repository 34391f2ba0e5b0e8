// Who plays whom: a round at a time, or in an arena the games in play.
import { h, redraw } from "../dom.js";
import { nothing, withQuery } from "../lists.js";
import { session } from "../session.js";
import { button } from "../widgets.js";
import { pointsText } from "../words.js";
import { livePart } from "./live.js";
import { pager } from "./pager.js";
import { mayRuleOn, openResultForm } from "./rulings.js";
import { isMe } from "./tables.js";
import { RESULT_TEXTS } from "./words.js";
/** @import { BoardsPage, Color, Entrant, Pairing, RequestedBye, Round, Tournament } from "api" */
/** @import { LiveTournament } from "./live.js" */

/** @typedef {Pairing | RequestedBye} Row */

const ROWS = 30;

/**
 * Returns a round's boards and requested byes, as rows for `pairingsTable`.
 * @param {LiveTournament} live @param {number} number @returns {Promise<Row[]>}
 */
export async function readRound(live, number) {
  /** @type {Round} */
  const { pairings, byes } = await live.request("GET", `/rounds/${number}`);
  return [...pairings, ...byes];
}

/**
 * Returns the table of `rows`. With `onRule`, it has the organiser's buttons for setting results.
 * @param {Row[]} rows @param {Tournament} tournament @param {(pairing: Pairing) => void} [onRule]
 */
export function pairingsTable(rows, tournament, onRule) {
  const isArena = tournament.system === "arena";
  /** @param {Entrant} player @param {Color} color */
  const seat = (player, color, isWinner = false) =>
    h(`td.${color}`, {}, h(isWinner ? "strong.name" : "span.name", {}, h("bdi", {}, player.name)));

  /** @param {Entrant} player @param {number} points @param {string} why */
  const byeCells = (player, points, why) => [
    seat(player, "white"),
    h("td.result", {}, pointsText(points)),
    h("td.black.muted", {}, why),
  ];

  /** @param {Row} row */
  function cells(row) {
    if ("player" in row) return byeCells(row.player, row.points, "Bye, on request");
    const { white, black, result, game_id } = row;
    if (!black) return result === "1-0" ? byeCells(white, 1, "Bye") : byeCells(white, 0, "Free round");
    const remark = row.forfeit ? "forfeit" : row.corrected && "corrected";
    const text = [result ? RESULT_TEXTS[result] : "Live", remark && h("small", {}, remark)];
    return [
      seat(white, "white", result === "1-0"),
      h("td.result", {}, game_id ? h(result ? "a" : "a.link", { href: `/game/${game_id}` }, text) : text),
      seat(black, "black", result === "0-1"),
    ];
  }

  /** @param {Pairing} pairing */
  const ruling = (pairing) =>
    mayRuleOn(tournament, pairing) &&
    button(pairing.result ? "Change" : "Set", () => onRule?.(pairing), {
      kind: "quiet",
      "aria-label": `${pairing.result ? "Change" : "Set"} the result of ${pairing.white.name} against ${pairing.black?.name}`,
    });
  /** @param {Row} row */
  const line = (row) =>
    h(
      ("player" in row ? [row.player] : [row.white, row.black]).some(isMe) ? "tr.own" : "tr",
      {},
      !isArena && h("td.place", {}, "board" in row && row.board),
      cells(row),
      onRule && h("td.ruling", {}, "board" in row && ruling(row)),
    );
  const headings = [
    !isArena && h("th.place", {}, "#"),
    h("th.white", {}, "White"),
    h("th.result", {}, "Result"),
    h("th.black", {}, "Black"),
    onRule && h("th.ruling", {}, h("span.visually-hidden", {}, "Ruling")),
  ];
  return h(
    "table.scores.pairings",
    {},
    h("thead", {}, h("tr", {}, headings)),
    h("tbody", {}, rows.map(line)),
  );
}

/** @param {LiveTournament} live */
function pairingsView(live) {
  const element = h("div");
  /** @param {Row[]} pairings @param {Tournament} tournament @param {string} emptyText */
  const show = (pairings, tournament, emptyText) =>
    redraw(element, [pairings, emptyText, session.player?.id], () =>
      pairings.length
        ? pairingsTable(
            pairings,
            tournament,
            tournament.organising ? (one) => openResultForm(live, one) : undefined,
          )
        : nothing(emptyText),
    );
  return { element, show };
}

/** @param {LiveTournament} live */
export const pairingsPart = (live) => (live.tournament.system === "arena" ? gamesInPlay : byRound)(live);

/** @param {LiveTournament} live */
function byRound(live) {
  /** The round that the visitor has turned to, or null to follow the latest. @type {number | null} */
  let chosen = null;
  let offset = 0;
  const view = pairingsView(live);
  const rounds = pager("round", (by) => {
    const latest = live.tournament.round;
    const wanted = Math.max(1, (chosen ?? latest) + by);
    [chosen, offset] = [wanted >= latest ? null : wanted, 0];
    part.reload();
  });
  const pages = pager("page", (by) => {
    offset = Math.max(0, offset + by * ROWS);
    part.reload();
  });

  /** @param {Tournament} tournament */
  async function load({ round }) {
    const number = chosen ?? round;
    return { number, pairings: number ? await readRound(live, number) : [] };
  }

  /** @param {{ number: number, pairings: Row[] }} round @param {Tournament} tournament */
  function show({ number, pairings }, tournament) {
    if (offset >= pairings.length) offset = 0;
    const shown = pairings.slice(offset, offset + ROWS);
    if (number) rounds.show(`Round ${number}`, { isFirst: number === 1, isLast: number >= tournament.round });
    pages.showRange(offset, shown.length, pairings.length);
    view.show(shown, tournament, "The pairings appear when the tournament starts.");
  }

  const content = h("div", {}, h("div.pagers", {}, rounds.element, pages.element), view.element);
  const part = livePart(live, content, { load, show });
  return part;
}

/** @param {LiveTournament} live */
function gamesInPlay(live) {
  /** The cursor of each page after the first, up to the page that is shown. @type {(string | null)[]} */
  const cursors = [];
  /** @type {string | null} */
  let following = null;
  const view = pairingsView(live);
  const pages = pager("page", (by) => {
    if (by < 0) cursors.pop();
    else if (following !== cursors.at(-1)) cursors.push(following);
    part.reload();
  });
  /** @returns {Promise<BoardsPage>} */
  const load = () => live.request("GET", withQuery("/boards", { limit: ROWS, cursor: cursors.at(-1) }));

  /** @param {BoardsPage} page @param {Tournament} tournament */
  function show({ pairings, next }, tournament) {
    following = next;
    pages.show(`Page ${cursors.length + 1}`, { isFirst: !cursors.length, isLast: !next });
    pages.element.hidden = !cursors.length && !next;
    view.show(
      pairings,
      tournament,
      "No game is in play. A player's name in the standings opens their games.",
    );
  }

  const part = livePart(live, h("div", {}, pages.element, view.element), { load, show });
  return part;
}
