// Who plays whom: a round at a time, or in an arena the games in play.
import { pieceImage } from "../board/view.js";
import { h, redraw } from "../dom.js";
import { nothing, withQuery } from "../lists.js";
import { session } from "../session.js";
import { button } from "../widgets.js";
import { pointsText } from "../words.js";
import { livePart } from "./live.js";
import { gameRemarks, remarksLegend, scoreText, sidedResult, verdictWords, withSides } from "./matches.js";
import { pager } from "./pager.js";
import { isOwnLiveGame, mayRuleOn, openResultForm } from "./rulings.js";
import { isMe } from "./tables.js";
import { RESULT_TEXTS } from "../outcomes.js";
/** @import { BoardsPage, Color, Entrant, Pairing, RequestedBye, Round, Tournament } from "api" */
/** @import { LiveTournament } from "./live.js" */
/** @import { MatchGame, SidedMatch } from "./matches.js" */

/** @typedef {Pairing | RequestedBye | SidedMatch | MatchGame} Row In a team event, a match heads its games. */

const ROWS = 30;

/**
 * Returns a round's boards and requested byes, as rows for `pairingsTable`.
 * @param {LiveTournament} live @param {number} number @returns {Promise<Row[]>}
 */
export async function readRound(live, number) {
  /** @type {Round} */
  const { pairings, byes, matches } = await live.request("GET", `/rounds/${number}`);
  if (!live.tournament.team_boards) return [...pairings, ...byes];
  return matches.map(withSides).flatMap((match) => [match, ...match.games]);
}

/**
 * Cuts a round's rows into pages. A match stays on one page if it fits, and otherwise heads each of its pages.
 * @param {Row[]} rows @param {number} size
 */
export function pagesOf(rows, size) {
  /** @type {Row[][]} */
  const pages = [];
  /** @type {Row[]} */
  let page = [];
  /** @type {Row[]} */
  let head = [];
  for (const row of rows) {
    const needed = "sides" in row ? Math.min(size, 1 + row.games.length) : 1;
    if (!pages.length || page.length + needed > size) pages.push((page = "sides" in row ? [] : [...head]));
    if ("sides" in row) head = [row];
    page.push(row);
  }
  return pages;
}

/** @param {SidedMatch} match @param {Tournament} tournament */
function matchCells(match, { system }) {
  const [first, second] = match.sides.map((side, index) =>
    h(
      index ? "th.black" : "th.white",
      { scope: "row" },
      h("span.name", {}, side ? h("bdi", {}, side.name) : "Bye"),
    ),
  );
  const hasScore = match.sides.every(Boolean) || match.score.some(Boolean);
  const winner = match.sides.find((side) => side?.id === match.winner);
  const verdict = system === "knockout" && verdictWords(match);
  const remark = verdict && h("small", {}, verdict);
  (winner && winner === match.sides[1] ? second : first).append(remark || "");
  const notes = [
    match.status === "playing" && match.score.some(Boolean) && "so far",
    match.third_place && "third place",
  ];
  return [
    first,
    h(
      "td.result",
      {},
      hasScore && scoreText(match),
      notes.map((note) => note && h("small", {}, note)),
    ),
    second,
  ];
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

  /** @param {Pairing} pairing @param {string} score */
  function resultCell(pairing, score) {
    const { result, game_id } = pairing;
    const text = [
      pairing.annulled ? h("s", {}, score) : score,
      gameRemarks(pairing).map((remark) => h("small", {}, remark)),
    ];
    return h(
      "td.result",
      {},
      game_id ? h(result ? "a" : "a.link", { href: `/game/${game_id}` }, text) : text,
    );
  }

  /** Each team keeps to its own column, so a piece shows who had which colour. @param {MatchGame} game */
  function teamBoardCells(game) {
    const [first, second] = [0, 1].map((side) => {
      const isWhite = side === game.whiteSide;
      const [player, column] = [isWhite ? game.white : game.black, side ? "black" : "white"];
      if (!player) return h(`td.${column}.muted`, {}, "Empty board");
      const piece = h(
        "span",
        { role: "img", "aria-label": isWhite ? "White" : "Black" },
        pieceImage(isWhite ? "P" : "p"),
      );
      const name = h(
        game.result === (isWhite ? "1-0" : "0-1") ? "strong.name" : "span.name",
        {},
        h("bdi", {}, player.name),
      );
      return h(`td.${column}`, {}, h("div.seated", {}, game.black && piece, name));
    });
    return [first, resultCell(game, sidedResult(game)), second];
  }

  /** @param {Row} row */
  function cells(row) {
    if ("sides" in row) return matchCells(row, tournament);
    if ("whiteSide" in row) return teamBoardCells(row);
    if ("player" in row) return byeCells(row.player, row.points, "Bye, on request");
    const { white, black, result } = row;
    if (!black && tournament.system === "knockout")
      return [seat(white, "white"), h("td.result"), h("td.black.muted", {}, "Bye")];
    if (!black) return result === "1-0" ? byeCells(white, 1, "Bye") : byeCells(white, 0, "Free round");
    return [
      seat(white, "white", result === "1-0"),
      resultCell(row, result ? RESULT_TEXTS[result] : "Live"),
      seat(black, "black", result === "0-1"),
    ];
  }

  /** @param {Pairing} pairing */
  const ruling = (pairing) =>
    mayRuleOn(tournament, pairing) &&
    !isOwnLiveGame(tournament, pairing, session.player?.id) &&
    button(pairing.result ? "Change" : "Set", () => onRule?.(pairing), {
      kind: "quiet",
      "aria-label": `${pairing.result ? "Change" : "Set"} the result of ${pairing.white.name} against ${pairing.black?.name}`,
    });
  /** @param {Row} row */
  const kindOf = (row) => {
    if ("sides" in row) return "tr.match-head";
    return ("player" in row ? [row.player] : [row.white, row.black]).some(isMe) ? "tr.own" : "tr";
  };
  /** @param {Row} row */
  const line = (row) =>
    h(
      kindOf(row),
      {},
      !isArena && h("td.place", {}, "board" in row && (row.team_board ?? row.board)),
      cells(row),
      onRule && h("td.ruling", {}, "board" in row && ruling(row)),
    );
  const headings = [
    !isArena && h("th.place", {}, "#"),
    h("th.white", {}, tournament.team_boards ? "Team" : "White"),
    h("th.result", {}, "Result"),
    h("th.black", {}, tournament.team_boards ? "Team" : "Black"),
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
  const [table, foot] = [h("div"), h("p.muted.legend")];
  /** @param {Row[]} pairings @param {Tournament} tournament @param {string} emptyText */
  function show(pairings, tournament, emptyText) {
    foot.textContent = remarksLegend(pairings.filter((row) => "board" in row));
    redraw(table, [pairings, emptyText, session.player?.id, tournament.organising], () =>
      pairings.length
        ? pairingsTable(
            pairings,
            tournament,
            tournament.organising ? (one) => openResultForm(live, one) : undefined,
          )
        : nothing(emptyText),
    );
  }
  return { element: h("div", {}, table, foot), show };
}

/** @param {LiveTournament} live */
export const pairingsPart = (live) => (live.tournament.system === "arena" ? gamesInPlay : byRound)(live);

/** @param {LiveTournament} live */
function byRound(live) {
  /** The round that the visitor has turned to, or null to follow the latest. @type {number | null} */
  let chosen = null;
  let page = 0;
  const view = pairingsView(live);
  const rounds = pager("round", (by) => {
    const latest = live.tournament.round;
    const wanted = Math.max(1, (chosen ?? latest) + by);
    [chosen, page] = [wanted >= latest ? null : wanted, 0];
    part.reload();
  });
  const pages = pager("page", (by) => {
    page = Math.max(0, page + by);
    part.reload();
  });

  /** @param {Tournament} tournament */
  async function load({ round }) {
    const number = chosen ?? round;
    return { number, pairings: number ? await readRound(live, number) : [] };
  }

  /** @param {{ number: number, pairings: Row[] }} round @param {Tournament} tournament */
  function show({ number, pairings }, tournament) {
    const all = pagesOf(pairings, ROWS);
    if (page >= all.length) page = 0;
    if (number) rounds.show(`Round ${number}`, { isFirst: number === 1, isLast: number >= tournament.round });
    pages.show(`Page ${page + 1} of ${all.length}`, { isFirst: !page, isLast: page === all.length - 1 });
    pages.element.hidden = all.length < 2;
    view.show(all[page] ?? [], tournament, "The pairings appear when the tournament starts.");
  }

  const content = h("div", {}, h("div.pagers", {}, rounds.element, pages.element), view.element);
  const part = livePart(live, content, { load, show, isWholeField: true });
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
