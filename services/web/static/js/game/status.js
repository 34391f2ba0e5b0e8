// How the game stands, in plain words.
import { opposite } from "../board/position.js";
import { h, redraw } from "../dom.js";
import { capital, outcomeWords, pointsText } from "../words.js";

const COUNT_DOWN_FROM_S = 120;

export function showStatus(element, table, nowMs) {
  const { outcome } = table.game;
  const [headline, detail] = outcome ? outcomeWords(outcome) : [turnWords(table), hint(table, nowMs)];
  const score = seriesScore(table);
  element.classList.toggle("over", Boolean(outcome));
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

export function turnWords({ game, seats }) {
  if (seats.length !== 1) return `${capital(game.turn)} to move`;
  if (seats[0] === game.turn) return "Your move";
  return game[game.turn].computer ? "The computer is thinking" : "Waiting for your opponent";
}

function hint({ game, seat, claimWithMove }, nowMs) {
  const secondsTo = (atMs) => Math.max(0, Math.ceil((atMs - nowMs) / 1000));
  if (game.abort_at && secondsTo(game.abort_at) <= COUNT_DOWN_FROM_S)
    return `${secondsTo(game.abort_at)} s to make a first move`;
  if (game.claim_win_at && seat === opposite(game.turn)) {
    const seconds = secondsTo(game.claim_win_at);
    return seconds ? `They have left. You can claim the win in ${seconds} s` : "They have left the game";
  }
  if (claimWithMove) return "Play the move that brings about the draw";
  if (game.touched) return `The piece on ${game.touched} was touched`;
  if (game.checkers.length) return "Check";
  return game.draw_offer && !seat ? `${capital(game.draw_offer)} offers a draw` : null;
}

/** The running score of a series of rematches, this visitor's side first. */
function seriesScore({ game, seats }) {
  if (game.mode === "local" || game.series.white + game.series.black === 0) return null;
  const first = seats[0] ?? "white";
  const points = (color) => pointsText(game.series[color] + (game.outcome?.score?.[color] ?? 0));
  return {
    points: `${points(first)} – ${points(opposite(first))}`,
    label: seats.length ? "You – them" : "White – Black",
  };
}
