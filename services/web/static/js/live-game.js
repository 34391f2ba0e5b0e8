// A game on a small board, moving as it is played.
import { remainingMs } from "/arbiter.js";
import { COLORS, moveSquares, opposite, readFen, squaresOf } from "./board/position.js";
import { BoardView } from "./board/view.js";
import { fill, h } from "./dom.js";
import { outcomeWords } from "./outcomes.js";
import { client, session } from "./session.js";
import { clockText, delayWords, settingsWords } from "./words.js";
/** @import { Clock, Color, GameEvent, GameSummary, Pairing, PlayedMove, Synced } from "api" */
/** @import { Pieces } from "./board/position.js" */

const TICK_MS = 500;

/**
 * Watches the game until `signal` aborts.
 * @param {GameSummary} summary @param {AbortSignal} signal @param {object} [options]
 * @param {string} [options.caption] It stands under the board until the game ends.
 * @param {Pairing | null} [options.pairing] How its tournament counts the game, if that is over.
 * @param {Color} [options.orientation] @param {() => void} [options.onEnd]
 * @param {() => void} [options.onGone] It is called if the game can no longer be watched.
 */
export function liveGame(summary, signal, { caption, orientation = "white", pairing, onEnd, onGone } = {}) {
  const view = new BoardView();
  view.element.inert = true;
  const note = h("span.muted");
  const clocks = { white: h("span.time-left"), black: h("span.time-left") };
  /** @param {Color} color */
  const seat = (color) =>
    h(
      "span.seat",
      {},
      h("bdi.name", {}, summary[color].name),
      h("span.rating", {}, summary[color].rating),
      clocks[color],
    );
  const element = h(
    "a.live-game.card",
    { href: `/game/${summary.id}` },
    seat(opposite(orientation)),
    h("div.diagram", {}, view.element),
    seat(orientation),
    note,
  );
  /** @type {Pieces | undefined} */
  let before;
  /** @type {Clock | null} */
  let clock = null;
  const tick = () => {
    for (const color of COLORS) {
      const face = clocks[color];
      face.textContent =
        clock && client.online ? clockText(remainingMs(clock, color, client.now())).split(".")[0] : "";
      face.classList.toggle("gain", clock?.running === color);
    }
  };
  /** @param {GameSummary & { moves?: PlayedMove[] }} game @param {GameEvent | Synced} [event] */
  const show = (game, event) => {
    const pieces = readFen(game.fen);
    const uci = game.moves?.at(-1)?.uci;
    if (event?.type === "move" || event?.type === "snapshot" || !before)
      view.draw(pieces, orientation, {
        last: before && event?.type === "move" ? moveSquares(before, uci) : squaresOf(uci),
      });
    [before, clock] = [pieces, game.clock];
    if (game.outcome && !element.classList.contains("over")) onEnd?.();
    element.classList.toggle("over", Boolean(game.outcome));
    const delay = delayWords(game, [game.white.id, game.black.id].includes(session.player?.id ?? ""));
    const usual =
      [caption, delay].filter(Boolean).join(" · ") || settingsWords(summary).slice(0, 2).join(" · ");
    fill(note, game.outcome ? outcomeWords(game, [], pairing)[0] : usual);
    tick();
  };
  show(summary);
  const ticker = setInterval(tick, TICK_MS);
  const stop = client.watch(summary.id, show, () => {
    element.remove();
    onGone?.();
  });
  signal.addEventListener("abort", () => {
    clearInterval(ticker);
    stop();
  });
  return element;
}
