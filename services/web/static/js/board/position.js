// Where the pieces stand. Only the server knows which moves are legal.
import { present } from "../errors.js";
/** @import { Color } from "api" */

export const FILES = "abcdefgh";
export const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/** @typedef {Map<string, string>} Pieces The FEN letter ("P") on each occupied square ("e4"). */

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @param {Color} color @returns {Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");
/** @param {string | undefined} piece @returns {Color | undefined} */
export const colorOf = (piece) => (piece ? (piece < "a" ? "white" : "black") : undefined);
/** @param {string} piece */
export const roleOf = (piece) => piece.toLowerCase();
/** @param {Color | undefined} color @param {string} role */
export const pieceOf = (color, role) => (color === "white" ? role.toUpperCase() : role);
/** @param {string} square */
export const fileOf = (square) => FILES.indexOf(square[0]);
/** @param {string} square */
export const rankOf = (square) => Number(square[1]) - 1;
/** Returns null off the board. @param {number} file @param {number} rank */
export const squareAt = (file, rank) =>
  FILES[file] && rank >= 0 && rank < 8 ? FILES[file] + (rank + 1) : null;
/** @param {string | null | undefined} uci */
export const squaresOf = (uci) => (uci ? [uci.slice(0, 2), uci.slice(2, 4)] : []);
export const SQUARES = [..."12345678"].flatMap((rank) => [...FILES].map((file) => file + rank));

/** @param {string} fen @returns {Pieces} */
export function readFen(fen) {
  const pieces = new Map();
  fen
    .split(" ")[0]
    .split("/")
    .forEach((row, index) => {
      [...row.replace(/\d/g, (empty) => ".".repeat(Number(empty)))].forEach((piece, file) => {
        if (piece !== ".") pieces.set(FILES[file] + (8 - index), piece);
      });
    });
  return pieces;
}

/**
 * Returns the pieces after a move that the server has called legal.
 * @param {Pieces} before @param {string} uci
 */
export function afterMove(before, uci) {
  const [from, to] = squaresOf(uci);
  const pieces = new Map(before);
  const piece = present(pieces.get(from));
  const filesMoved = fileOf(to) - fileOf(from);
  const ontoOwnRook = colorOf(pieces.get(to)) === colorOf(piece);
  pieces.delete(from);
  if (roleOf(piece) === "k" && (ontoOwnRook || Math.abs(filesMoved) > 1)) {
    const [corner, kingFile, rookFile] = filesMoved > 0 ? "hgf" : "acd";
    pieces.delete(ontoOwnRook ? to : corner + from[1]);
    return pieces.set(kingFile + from[1], piece).set(rookFile + from[1], pieceOf(colorOf(piece), "r"));
  }
  if (roleOf(piece) === "p" && filesMoved && !pieces.has(to)) pieces.delete(to[0] + from[1]); // en passant
  return pieces.set(to, uci[4] ? pieceOf(colorOf(piece), uci[4]) : piece);
}

/**
 * Returns the squares to mark for a move. In Chess960 a king castles onto its rook, and both may leave those
 * squares, so there it returns the squares where they land.
 * @param {Pieces} before @param {string | undefined} uci
 */
export function moveSquares(before, uci) {
  const [from, to] = squaresOf(uci);
  if (!uci || colorOf(before.get(to)) !== colorOf(before.get(from))) return squaresOf(uci);
  return [...(to > from ? "gf" : "cd")].map((file) => file + from[1]);
}

/**
 * Writes a move in long notation, "Ng1–f3", which takes no knowledge of the other legal moves.
 * @param {Pieces} before @param {string} uci
 */
export function plainMove(before, uci) {
  const [from, to] = squaresOf(uci);
  const role = roleOf(present(before.get(from)));
  const ontoOwnRook = colorOf(before.get(to)) === colorOf(before.get(from));
  if (role === "k" && (ontoOwnRook || Math.abs(fileOf(to) - fileOf(from)) > 1))
    return to > from ? "O-O" : "O-O-O";
  const takes = afterMove(before, uci).size < before.size;
  const promotion = uci[4] ? `=${uci[4].toUpperCase()}` : "";
  return `${role === "p" ? "" : role.toUpperCase()}${from}${takes ? "x" : "–"}${to}${promotion}`;
}

/** @param {Pieces} pieces @param {Color} color */
export const kingSquare = (pieces, color) =>
  SQUARES.find((square) => pieces.get(square) === pieceOf(color, "k"));

/** @type {Record<string, number>} */
const VALUES = { q: 9, r: 5, b: 3, n: 3, p: 1 };

/**
 * Returns the roles of which `color` has more than the opponent, and its lead in pawns.
 * @param {Pieces} pieces @param {Color} color
 */
export function materialLead(pieces, color) {
  /** @param {string} piece */
  const number = (piece) => [...pieces.values()].filter((other) => other === piece).length;
  const surplus = Object.keys(VALUES).map((role) => ({
    role,
    extra: number(pieceOf(color, role)) - number(pieceOf(opposite(color), role)),
  }));
  return {
    roles: surplus.flatMap(({ role, extra }) => [...role.repeat(Math.max(0, extra))]),
    points: surplus.reduce((sum, { role, extra }) => sum + VALUES[role] * extra, 0),
  };
}
