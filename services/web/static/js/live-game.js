// A game on a small board, moving as it is played.
import { remainingMs } from "/arbiter.js";
import { COLORS, moveSquares, readFen, squaresOf } from "./board/position.js";
import { BoardView } from "./board/view.js";
import { fill, h } from "./dom.js";
import { outcomeWords } from "./outcomes.js";
import { client } from "./session.js";
import { clockText, settingsWords } from "./words.js";
/** @import { Clock, Color, GameEvent, GameSummary, PlayedMove, Synced } from "api" */
/** @import { Pieces } from "./board/position.js" */
/** @import { Child } from "./dom.js" */

const TICK_MS = 500;

/**
 * Watches the game until `signal` aborts. `caption` stands under the board until the game ends.
 * @param {GameSummary} summary @param {AbortSignal} signal @param {Child} [caption]
 */
export function liveGame(summary, signal, caption = settingsWords(summary).slice(0, 2).join(" · ")) {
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
    seat("black"),
    h("div.diagram", {}, view.element),
    seat("white"),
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
      view.draw(pieces, "white", {
        last: before && event?.type === "move" ? moveSquares(before, uci) : squaresOf(uci),
      });
    [before, clock] = [pieces, game.clock];
    element.classList.toggle("over", Boolean(game.outcome));
    fill(note, game.outcome ? outcomeWords(game)[0] : caption);
    tick();
  };
  show(summary);
  const ticker = setInterval(tick, TICK_MS);
  const stop = client.watch(summary.id, show, () => element.remove());
  signal.addEventListener("abort", () => {
    clearInterval(ticker);
    stop();
  });
  return element;
}
