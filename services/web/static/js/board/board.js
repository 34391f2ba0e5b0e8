// A board to play on. It offers only the moves that it is given, so an illegal one cannot be made.
import { listenToKeys } from "./keyboard.js";
import { listenToPointer } from "./pointer.js";
import { colorOf, roleOf, squaresOf } from "./position.js";
import { openPromotion } from "./promotion.js";
import { BoardView } from "./view.js";

const CASTLING_ONTO_ROOK = { e1h1: "e1g1", e1a1: "e1c1", e8h8: "e8g8", e8a8: "e8c8" };

export class Board {
  #view = new BoardView();
  #handlers;
  #scene;
  #selected = null;
  #wasSelected = false;
  #promotion = null;
  element = this.#view.element;

  /** Takes `onMove(uci)`, and optionally `onTouch(square)`, for a piece of either colour, and `onCancel()`. */
  constructor(handlers) {
    this.#handlers = handlers;
    const press = (square) => this.#press(square);
    const release = (square) => this.#release(square);
    const cancel = () => this.#cancel();
    listenToPointer(this.#view, { press, release, cancel });
    listenToKeys(this.#view, { tap: (square) => press(square) && release(square), cancel });
  }

  /** `mover` is the colour that may be picked up, or null; `moves` are its moves, which are only `tentative` as premoves. */
  show({ pieces, orientation, marks, mover = null, moves = [], tentative = false, arrow }) {
    const turned = orientation !== this.#scene?.orientation;
    this.#scene = { pieces, orientation, marks, mover, moves, tentative };
    if (!this.#isOwn(this.#selected)) this.#selected = null;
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

  #isOwn(square) {
    return colorOf(this.#scene.pieces.get(square)) === this.#scene.mover;
  }

  #select(square) {
    this.#selected = square;
    this.#draw();
  }

  #press(square) {
    // A tap on one's own piece picks it up, though a premove could go there to recapture: that takes a drag.
    const reselecting = this.#scene.tentative && this.#isOwn(square);
    if (this.#selected && !reselecting && this.#moveTo(square)) return false;
    if (this.#scene.pieces.has(square)) this.#handlers.onTouch?.(square);
    if (!this.#isOwn(square)) {
      this.#cancel();
      return false;
    }
    this.#wasSelected = square === this.#selected;
    this.#select(square);
    return true;
  }

  #release(square) {
    if (!this.#selected) return;
    if (square === this.#selected ? this.#wasSelected : !square || !this.#moveTo(square)) this.#select(null);
  }

  #cancel() {
    this.#select(null);
    this.#handlers.onCancel?.();
  }

  #moveTo(square) {
    const { pieces, moves, mover } = this.#scene;
    let move = this.#selected + square;
    if (roleOf(pieces.get(this.#selected)) === "k" && this.#isOwn(square) && !moves.includes(move))
      move = CASTLING_ONTO_ROOK[move];
    const promotes = moves.includes(`${move}q`);
    if (!promotes && !moves.includes(move)) return false;
    this.#select(null);
    if (!promotes) this.#handlers.onMove(move);
    else {
      const close = openPromotion(this.#view, square, mover, (role) => {
        this.#promotion = null;
        if (role) this.#handlers.onMove(move + role);
      });
      this.#promotion = { move, close };
    }
    return true;
  }
}
