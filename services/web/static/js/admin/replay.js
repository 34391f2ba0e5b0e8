// A board to step through, with a seat above and below it. It takes no moves.
import { remainingMs } from "/arbiter.js";
import { afterMove, moveSquares, opposite, readFen } from "../board/position.js";
import { checkMarks } from "../board/reach.js";
import { BoardView } from "../board/view.js";
import { h, redraw } from "../dom.js";
import { moveList } from "../game/move-list.js";
import { capital, clockText, moverOf } from "../words.js";
import { playerLink, written } from "./parts.js";
/** @import { Color, Game, Seat } from "api" */

export class Replay {
  #board = new BoardView();
  #seats = [h("div"), h("div")];
  #clocks = [h("span.time"), h("span.time")];
  /** @type {Color} */
  #orientation = "white";
  /** The ply that the operator has stepped to, or null to follow the game. @type {number | null} */
  #viewedPly = null;
  #moves;

  /** @param {Game} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.game = game;
    this.#moves = moveList(this, signal);
    const [top, bottom] = this.#seats.map((seat, index) => h("div.side", {}, seat, this.#clocks[index]));
    const { list, stepper } = this.#moves;
    this.element = h(
      "section.card.replay",
      { "aria-label": "Board" },
      top,
      this.#board.element,
      bottom,
      list,
      stepper,
    );
  }

  get active() {
    return this.game.status === "active";
  }

  get shownPly() {
    return Math.min(this.#viewedPly ?? Infinity, this.game.ply);
  }

  /** @param {number} ply */
  view(ply) {
    this.#viewedPly = ply < this.game.ply ? Math.max(0, ply) : null;
    this.show(this.game);
  }

  flip() {
    this.#orientation = opposite(this.#orientation);
    this.show(this.game);
  }

  /** @param {Game} game */
  show(game) {
    this.game = game;
    const moves = game.moves.slice(0, this.shownPly).map(({ uci }) => uci);
    const last = moves.pop();
    const before = moves.reduce((pieces, uci) => afterMove(pieces, uci), readFen(game.initial_fen));
    const pieces = last ? afterMove(before, last) : before;
    const marks = {
      last: moveSquares(before, last),
      ...checkMarks(pieces, opposite(moverOf(game, this.shownPly))),
    };
    this.#board.draw(pieces, this.#orientation, marks);
    [opposite(this.#orientation), this.#orientation].forEach((color, index) => {
      const [seat, change, clock] = [game[color], game.rating_changes?.[color], this.#clocks[index]];
      redraw(this.#seats[index], [color, seat, change], () => seatWords(color, seat, change));
      clock.textContent = game.clock ? clockText(remainingMs(game.clock, color, game.now)) : "";
      clock.classList.toggle("running", game.clock?.running === color);
    });
    this.#moves.show([]);
  }
}

/** @param {Color} color @param {Seat} seat @param {number} [change] */
function seatWords(color, { id, name, rating, computer }, change) {
  return [
    h("span.one-line", {}, computer ? written(name) : playerLink(id, name)),
    h(
      "span.muted",
      {},
      [capital(color), rating].filter(Boolean).join(" · "),
      change != null &&
        h(change < 0 ? "span.loss" : "span.gain", {}, ` ${change < 0 ? "−" : "+"}${Math.abs(change)}`),
    ),
  ];
}
