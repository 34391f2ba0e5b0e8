// Where the pieces stand: a Map from square ("e4") to FEN letter ("P"). The server knows the rules; this doesn't.

export const FILES = "abcdefgh";
export const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export const opposite = (color) => (color === "white" ? "black" : "white");
export const colorOf = (piece) => piece && (piece < "a" ? "white" : "black");
export const roleOf = (piece) => piece?.toLowerCase();
export const pieceOf = (color, role) => (color === "white" ? role.toUpperCase() : role);
export const fileOf = (square) => FILES.indexOf(square[0]);
export const rankOf = (square) => square[1] - 1;
export const squareAt = (file, rank) =>
  FILES[file] && rank >= 0 && rank < 8 ? FILES[file] + (rank + 1) : null;
export const squaresOf = (uci) => (uci ? [uci.slice(0, 2), uci.slice(2, 4)] : []);
export const SQUARES = Array.from({ length: 64 }, (_, index) => squareAt(index % 8, index >> 3));

export function readFen(fen) {
  const pieces = new Map();
  fen
    .split(" ")[0]
    .split("/")
    .forEach((row, index) => {
      [...row.replace(/\d/g, (empty) => ".".repeat(empty))].forEach((piece, file) => {
        if (piece !== ".") pieces.set(squareAt(file, 7 - index), piece);
      });
    });
  return pieces;
}

/** The pieces after a move that the server has called legal. */
export function afterMove(before, uci) {
  const [from, to] = squaresOf(uci);
  const pieces = new Map(before);
  const piece = pieces.get(from);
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

/** The squares that show a move. In Chess960 a king castles onto its rook, and both may leave those squares. */
export function moveSquares(before, uci) {
  const [from, to] = squaresOf(uci);
  if (!uci || colorOf(before.get(to)) !== colorOf(before.get(from))) return squaresOf(uci);
  return [...(to > from ? "gf" : "cd")].map((file) => file + from[1]);
}

/** "Ng1–f3": long notation, which takes no knowledge of the other legal moves. */
export function plainMove(before, uci) {
  const [from, to] = squaresOf(uci);
  const role = roleOf(before.get(from));
  const ontoOwnRook = colorOf(before.get(to)) === colorOf(before.get(from));
  if (role === "k" && (ontoOwnRook || Math.abs(fileOf(to) - fileOf(from)) > 1))
    return to > from ? "O-O" : "O-O-O";
  const takes = afterMove(before, uci).size < before.size;
  const promotion = uci[4] ? `=${uci[4].toUpperCase()}` : "";
  return `${role === "p" ? "" : role.toUpperCase()}${from}${takes ? "x" : "–"}${to}${promotion}`;
}

export const kingSquare = (pieces, color) =>
  SQUARES.find((square) => pieces.get(square) === pieceOf(color, "k"));

const VALUES = { q: 9, r: 5, b: 3, n: 3, p: 1 };

/** The roles of which `color` has more than the opponent, and its lead in pawns. */
export function materialLead(pieces, color) {
  const number = (side, role) => [...pieces.values()].filter((piece) => piece === pieceOf(side, role)).length;
  const surplus = Object.keys(VALUES).map((role) => [
    role,
    number(color, role) - number(opposite(color), role),
  ]);
  return {
    roles: surplus.flatMap(([role, extra]) => Array(Math.max(0, extra)).fill(role)),
    points: surplus.reduce((sum, [role, extra]) => sum + VALUES[role] * extra, 0),
  };
}
