// How the game stands, in plain words.
import { colorOf, opposite } from "../board/position.js";
import { h, redraw } from "../dom.js";
import { outcomeWords } from "../outcomes.js";
import { countedWords, matchNews, matchScore } from "../tournaments/board-words.js";
import { countdownText } from "../tournaments/words.js";
import { capital, pointsText } from "../words.js";
/** @import { Color } from "api" */
/** @import { Stakes } from "../tournaments/board-words.js" */
/** @import { Table } from "./table.js" */

const COUNT_DOWN_FROM_S = 120;

/**
 * Shows whose turn it is, or the result followed by any `news`. A review's `verdict` replaces all of that.
 * @param {HTMLElement} element @param {Table} table @param {number} nowMs
 * @param {{ verdict: [string, string] | null, news: string | null, stakes: Stakes }} extras
 */
export function showStatus(element, table, nowMs, { verdict, news, stakes }) {
  const { game, seats } = table;
  let [headline, detail] = game.outcome ? endingWords(table, stakes) : [turnWords(table), hint(table, nowMs)];
  if (news) detail = `${detail}. ${news}`;
  if (verdict) [headline, detail] = verdict;
  const score = !verdict && (matchScore(stakes, seats) ?? seriesScore(table));
  element.classList.toggle("over", Boolean(game.outcome) && !verdict);
  redraw(element, [headline, detail, score], () => [
    h("div", {}, h("strong", {}, headline), detail && h("span.muted", {}, detail)),
    score &&
      h(
        "div.series",
        { title: "The score of this series of games" },
        h("strong", {}, score.points),
        h("span.muted", {}, score.label),
      ),
  ]);
}

/** Says how a game ended, and what its tournament makes of that. @param {Table} table @param {Stakes} stakes */
export function endingWords({ game, seats }, stakes) {
  const [headline, reason] = countedWords(stakes, game, seats) ?? outcomeWords(game, seats);
  const news = matchNews(stakes, seats);
  // "Draw" would mislead as the headline of a game that has decided its match.
  if (news && stakes.pairing?.armageddon && stakes.pairing.result === "1/2-1/2")
    return [news, `${headline}. ${reason}`];
  return [headline, news ? `${reason}. ${news}` : reason];
}

/** @param {Table} table */
export function turnWords({ game, seats, isMoveDelayed, isInTouch }) {
  if (isMoveDelayed) return "Sending your move…";
  if (!isInTouch) return "Reconnecting…";
  if (!seats.length && game.spectators === "after" && !game.ply && !game.abort_at) return "In play";
  if (seats.length !== 1) return `${capital(game.turn)} to move`;
  if (seats[0] === game.turn) return "Your move";
  return game[game.turn].computer ? "The computer is thinking" : "Waiting for your opponent";
}

/** @param {Table} table @param {number} nowMs */
function hint(table, nowMs) {
  const { game, seat, claimWithMove } = table;
  /** @param {number} atMs */
  const secondsTo = (atMs) => Math.max(0, Math.ceil((atMs - nowMs) / 1000));
  if (table.isMoveDelayed) return "The server doesn't have it yet";
  if (!table.isInTouch) return game.clock?.running ? "The clocks shown may be out of date" : null;
  if (table.isFlagOverdue(nowMs)) return "Waiting for the server's word on the clock";
  if (table.shownPly < game.ply) return "An earlier position. Tap the board to return";
  if (!seat && game.spectators !== "live" && !game.clock?.running && !game.abort_at)
    return game.spectators === "after" ? "You will see the moves when it ends" : "You are three moves behind";
  if (game.abort_at && game.tournament) return forfeitWarning(table, game.abort_at - nowMs);
  if (game.abort_at && secondsTo(game.abort_at) <= COUNT_DOWN_FROM_S)
    return `${secondsTo(game.abort_at)} s to make a first move`;
  if (game.claim_win_at && seat === opposite(game.turn)) {
    const seconds = secondsTo(game.claim_win_at);
    return seconds ? `They have left. You can claim the win in ${seconds} s` : "They have left the game";
  }
  if (claimWithMove) return "Play the move that brings about the draw";
  if (game.touched) {
    const duty = colorOf(table.piecesAt(game.ply).get(game.touched)) === game.turn ? "moved" : "captured";
    return `The piece on ${game.touched} was touched, and must be ${duty}`;
  }
  if (game.checkers.length) return "Check";
  return game.draw_offer && !seat ? `${capital(game.draw_offer)} offers a draw` : null;
}

/** @param {Table} table @param {number} leftMs */
function forfeitWarning({ game, seat }, leftMs) {
  const left = countdownText(leftMs);
  return seat === game.turn
    ? `Move within ${left}, or you forfeit`
    : `${capital(game.turn)} forfeits in ${left}`;
}

/**
 * Returns the running score of a series of rematches, with this visitor's side first.
 * @param {Table} table
 */
function seriesScore({ game, seats }) {
  if (game.mode === "local" || game.series.white + game.series.black === 0) return null;
  const first = seats[0] ?? "white";
  /** @param {Color} color */
  const points = (color) => pointsText(game.series[color] + (game.outcome?.score?.[color] ?? 0));
  return {
    points: `${points(first)} – ${points(opposite(first))}`,
    label: seats.length ? "You – them" : "White – Black",
  };
}
