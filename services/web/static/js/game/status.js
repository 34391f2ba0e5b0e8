// How the game stands, in plain words.
import { colorOf, opposite } from "../board/position.js";
import { h, redraw } from "../dom.js";
import { outcomeWords } from "../outcomes.js";
import { session } from "../session.js";
import { arenaScore, isArenaOver, matchNews, matchScore } from "../tournaments/board-words.js";
import { countdownText } from "../tournaments/words.js";
import { capital, delayWords, pointsText } from "../words.js";
/** @import { Color } from "api" */
/** @import { Stakes } from "../tournaments/board-words.js" */
/** @import { Table } from "./table.js" */

const COUNT_DOWN_FROM_S = 120;

/**
 * Shows whose turn it is, or the result, followed by any `news`. A review's `verdict` replaces that, except
 * for the result at the game's last move.
 * @param {HTMLElement} element @param {Table} table @param {number} nowMs
 * @param {{ verdict: [string, string] | null, news: string | null, stakes: Stakes }} extras
 */
export function showStatus(element, table, nowMs, { verdict, news, stakes }) {
  const { game, seats } = table;
  let [headline, detail] = game.outcome ? endingWords(table, stakes) : [turnWords(table), hint(table, nowMs)];
  if (!game.outcome && isArenaOver(stakes, nowMs))
    detail = "The arena has ended, so this game no longer counts";
  if (news) detail = detail ? `${detail}. ${news}` : news;
  if (verdict)
    [headline, detail] = table.shownPly < game.ply ? verdict : [headline, `${detail}. ${verdict.join(". ")}`];
  const score = !verdict && (matchScore(stakes, seats) ?? arenaScore(stakes, nowMs) ?? seriesScore(table));
  element.classList.toggle("over", Boolean(game.outcome) && !verdict);
  redraw(element, [headline, detail, score], () => [
    h("div", {}, h("strong", {}, headline), detail && h("span.muted", {}, detail)),
    score && h("div.series", {}, h("strong", {}, score.points), h("span.muted", {}, score.label)),
  ]);
}

/** Says how a game ended, and what its tournament makes of that. @param {Table} table @param {Stakes} stakes */
export function endingWords({ game, seats }, stakes) {
  const [headline, reason] = outcomeWords(game, seats, stakes.pairing);
  const news = matchNews(stakes, seats);
  // "Draw" would mislead as the headline of a game that has decided its match.
  if (news && stakes.pairing?.armageddon && stakes.pairing.result === "1/2-1/2")
    return [news, `${headline}. ${reason}`];
  return [headline, news ? `${reason}. ${news}` : reason];
}

/** @param {Table} table */
export function turnWords({ game, seats, isMoveDelayed, isInTouch }) {
  if (session.expiry) return "Your sign-in has run out";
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
  if (session.expiry) return game.clock?.running ? "The game and its clocks go on" : null;
  if (table.isMoveDelayed) return "The server doesn't have it yet";
  if (!table.isInTouch) return game.clock?.running ? "The clocks shown may be out of date" : null;
  if (table.isFlagOverdue(nowMs)) return "Waiting for the server's word on the clock";
  if (table.shownPly < game.ply) return "An earlier position. Tap the board to return";
  const delay = delayWords(game, seat !== null);
  if (delay) return delay;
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
