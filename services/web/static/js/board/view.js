// Draws a board: squares, coordinates, marks and sliding pieces. It takes no input.
import { fill, h, svg } from "../dom.js";
import { present } from "../errors.js";
import { ROLE_NAMES } from "../words.js";
import { SQUARES, colorOf, fileOf, rankOf, roleOf, squareAt, squaresOf } from "./position.js";
/** @import { Color } from "api" */
/** @import { Pieces } from "./position.js" */

/** @typedef {Record<string, string[]>} Marks The squares of each mark, by its name in the style sheet. */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {string} piece */
export const pieceImage = (piece) =>
  h("span.piece", { "data-color": colorOf(piece), "data-role": ROLE_NAMES[roleOf(piece)] });
/** @param {string} piece */
const pieceName = (piece) => `${colorOf(piece)} ${ROLE_NAMES[roleOf(piece)]}`;
/** @param {string} a @param {string} b */
const distance = (a, b) => Math.hypot(fileOf(a) - fileOf(b), rankOf(a) - rankOf(b));

/**
 * Builds a still picture of a position.
 * @param {Pieces} pieces @param {string} label @param {{ orientation?: Color, marks?: Marks }} [options]
 */
export function diagram(pieces, label, { orientation = "white", marks = {} } = {}) {
  const view = new BoardView();
  view.draw(pieces, orientation, marks);
  view.element.inert = true;
  return h("div.diagram", { role: "img", "aria-label": label }, view.element);
}

export class BoardView {
  #cells = new Map(
    SQUARES.map((square) => [
      square,
      h("div.square", { role: "gridcell", tabindex: -1, "data-square": square }),
    ]),
  );
  /** What is drawn on each occupied square. @type {Map<string, { piece: string, image: HTMLElement }>} */
  #drawn = new Map();
  #layer = h("div.pieces", { "aria-hidden": "true" });
  #arrows = svg("svg.arrows", { viewBox: "0 0 8 8", "aria-hidden": "true" });
  /** @type {Color | null} */
  #orientation = null;
  grid = h("div.squares", { role: "grid", "aria-label": "Chess board" });
  element = h("div.board", {}, this.grid, this.#layer, this.#arrows);

  /** @param {Pieces} pieces @param {Color} orientation @param {Marks} marks */
  draw(pieces, orientation, marks) {
    if (orientation !== this.#orientation) this.#layOut(orientation);
    this.#placePieces(pieces);
    for (const [square, cell] of this.#cells) {
      const names = Object.keys(marks).filter((name) => marks[name].includes(square));
      const piece = pieces.get(square);
      cell.dataset.marks = [...names, piece ? "occupied" : "empty"].join(" ");
      cell.ariaSelected = String(names.includes("selected"));
      cell.ariaLabel = [square, piece && pieceName(piece), names.includes("target") && "possible move"]
        .filter(Boolean)
        .join(", ");
    }
  }

  /** Draws an arrow along a move. Without a move it clears the arrow. @param {string | undefined} uci */
  drawArrow(uci) {
    if (!uci) return void fill(this.#arrows);
    const [[x, y], [toX, toY]] = squaresOf(uci).map((square) => this.placeOf(square));
    const tip = Math.hypot(toX - x, toY - y);
    const transform = `translate(${x + 0.5} ${y + 0.5}) rotate(${(Math.atan2(toY - y, toX - x) * 180) / Math.PI})`;
    const d = `M.2-.09H${tip - 0.42}V-.27L${tip} 0L${tip - 0.42} .27V.09H.2z`;
    fill(this.#arrows, svg("path", { d, transform, "data-move": uci }));
  }

  /** @param {string} square */
  cell(square) {
    return present(this.#cells.get(square));
  }

  /** @param {string} square */
  image(square) {
    return this.#drawn.get(square)?.image;
  }

  /** Returns [column, row], from the top left of the screen. @param {string} square */
  placeOf(square) {
    return this.#orientation === "white"
      ? [fileOf(square), 7 - rankOf(square)]
      : [7 - fileOf(square), rankOf(square)];
  }

  /** @param {number} column @param {number} row */
  squareIn(column, row) {
    return this.#orientation === "white" ? squareAt(column, 7 - row) : squareAt(7 - column, row);
  }

  /** @param {Color} orientation */
  #layOut(orientation) {
    this.#orientation = this.element.dataset.orientation = orientation;
    /** @param {number} column @param {number} row */
    const cellIn = (column, row) => {
      const square = present(this.squareIn(column, row));
      const cell = this.cell(square);
      cell.classList.toggle("light", (fileOf(square) + rankOf(square)) % 2 === 1);
      return fill(
        cell,
        column === 0 && h("span.rank", { "data-text": square[1] }),
        row === 7 && h("span.file", { "data-text": square[0] }),
      );
    };
    fill(
      this.grid,
      EIGHT.map((row) =>
        h(
          "div",
          { role: "row" },
          EIGHT.map((column) => cellIn(column, row)),
        ),
      ),
    );
  }

  /**
   * A piece that appears takes the image of the nearest equal piece that has gone, and so slides over.
   * @param {Pieces} pieces
   */
  #placePieces(pieces) {
    const gone = [...this.#drawn].filter(([square, { piece }]) => pieces.get(square) !== piece);
    gone.forEach(([square]) => this.#drawn.delete(square));
    for (const [square, piece] of pieces) {
      if (!this.#drawn.has(square)) {
        const [nearest] = gone
          .filter(([, old]) => old.piece === piece)
          .sort(([a], [b]) => distance(a, square) - distance(b, square));
        if (nearest) gone.splice(gone.indexOf(nearest), 1);
        this.#drawn.set(square, nearest?.[1] ?? { piece, image: this.#layer.appendChild(pieceImage(piece)) });
      }
      const [column, row] = this.placeOf(square);
      const image = present(this.image(square));
      image.dataset.at = square;
      image.style.translate = `${column * 100}% ${row * 100}%`;
    }
    gone.forEach(([, { image }]) => image.remove());
  }
}
