// A board to play on. It offers only the moves that it is given, so an illegal one cannot be made.
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { colorOf, pieceOf, squaresOf } from "./position.js";
import { openPromotion } from "./promotion.js";
import { BoardView } from "./view.js";
/** @import { Color } from "api" */
/** @import { Pieces } from "./position.js" */
/** @import { Marks } from "./view.js" */

/**
 * @typedef {object} Scene
 * @property {Pieces} pieces
 * @property {Color} orientation
 * @property {Marks} marks
 * @property {Color | null} [mover] The colour that may be picked up.
 * @property {string[]} [moves] The mover's moves, in UCI.
 * @property {boolean} [tentative] Whether the moves are premoves.
 * @property {string} [arrow] A move to draw as an arrow, in UCI.
 */

/** @type {Record<string, string>} */
const CASTLING_ONTO_ROOK = { e1h1: "e1g1", e1a1: "e1c1", e8h8: "e8g8", e8a8: "e8c8" };

export class Board {
  #view = new BoardView();
  #handlers;
  /** @type {Required<Omit<Scene, "arrow">>} */
  #scene = { pieces: new Map(), orientation: "white", marks: {}, mover: null, moves: [], tentative: false };
  /** @type {string | null} */
  #selected = null;
  #wasSelected = false;
  /** @type {{ move: string, close(): void } | null} */
  #promotion = null;
  element = this.#view.element;

  /**
   * `onTouch` is called for a piece of either colour.
   * @param {{ onMove(uci: string): void, onTouch?(square: string): void, onCancel?(): void }} handlers
   */
  constructor(handlers) {
    this.#handlers = handlers;
    const press = this.#press.bind(this);
    const release = this.#release.bind(this);
    const cancel = this.#cancel.bind(this);
    listenToPointer(this.#view, { press, release, cancel });
    listenToKeys(this.#view, { tap: (square) => press(square) && release(square), cancel });
  }

  /** @param {Scene} scene */
  show({ pieces, orientation, marks, mover = null, moves = [], tentative = false, arrow }) {
    const turned = orientation !== this.#scene.orientation;
    this.#scene = { pieces, orientation, marks, mover, moves, tentative };
    if (this.#selected && !this.#isOwn(this.#selected)) this.#selected = null;
    if (this.#promotion && (turned || !moves.includes(`${this.#promotion.move}q`))) {
      this.#promotion.close();
      this.#promotion = null;
    }
    this.#draw();
    this.#view.drawArrow(arrow);
  }

  #draw() {
    const { pieces, orientation, marks, moves, tentative } = this.#scene;
    const selected = this.#selected ? [this.#selected] : [];
    const target = moves
      .filter((uci) => squaresOf(uci)[0] === this.#selected)
      .map((uci) => squaresOf(uci)[1]);
    const own = [...pieces.keys()].filter((square) => this.#isOwn(square));
    this.element.classList.toggle("tentative", tentative);
    this.element.classList.toggle("playable", own.length > 0);
    this.#view.draw(pieces, orientation, { ...marks, selected, target, own });
  }

  /** @param {string} square */
  #isOwn(square) {
    return colorOf(this.#scene.pieces.get(square)) === this.#scene.mover;
  }

  /** @param {string | null} square */
  #select(square) {
    this.#selected = square;
    this.#draw();
  }

  /** @param {string} square */
  #press(square) {
    // A tap on one's own piece always picks it up. A premove that recaptures on that square takes a drag.
    const reselecting = this.#scene.tentative && this.#isOwn(square);
    if (!reselecting && this.#moveTo(square, true)) return false;
    if (this.#scene.pieces.has(square)) this.#handlers.onTouch?.(square);
    if (!this.#isOwn(square)) {
      this.#cancel();
      return false;
    }
    this.#wasSelected = square === this.#selected;
    this.#select(square);
    return true;
  }

  /** @param {string | null} square */
  #release(square) {
    if (!this.#selected) return;
    if (square === this.#selected ? this.#wasSelected : !square || !this.#moveTo(square)) this.#select(null);
  }

  #cancel() {
    this.#select(null);
    this.#handlers.onCancel?.();
  }

  /** @param {string} square */
  #moveTo(square, byTap = false) {
    const { pieces, moves, mover } = this.#scene;
    if (!this.#selected || !mover) return false;
    let move = this.#selected + square;
    if (pieces.get(this.#selected) === pieceOf(mover, "k") && this.#isOwn(square) && !moves.includes(move))
      move = CASTLING_ONTO_ROOK[move];
    const promotes = moves.includes(`${move}q`);
    if (!promotes && !moves.includes(move)) return false;
    this.#select(null);
    if (!promotes) this.#handlers.onMove(move);
    else {
      const close = openPromotion(
        this.#view,
        square,
        mover,
        (role) => {
          this.#promotion = null;
          if (role) this.#handlers.onMove(move + role);
        },
        byTap,
      );
      this.#promotion = { move, close };
    }
    return true;
  }
}
