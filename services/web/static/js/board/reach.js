// Where pieces can go, by their geometry alone.
import { SQUARES, colorOf, fileOf, kingSquare, pieceOf, rankOf, roleOf, squareAt } from "./position.js";

// Whether a piece can go `across` files and `ahead` ranks on an empty board.
const REACHES = {
  p: (across, ahead, rank) => (across <= 1 && ahead === 1) || (across === 0 && ahead === 2 && rank === 1),
  n: (across, ahead) => across * Math.abs(ahead) === 2,
  b: (across, ahead) => across === Math.abs(ahead),
  r: (across, ahead) => across === 0 || ahead === 0,
  q: (across, ahead) => REACHES.b(across, ahead) || REACHES.r(across, ahead),
  k: (across, ahead) => across <= 1 && Math.abs(ahead) <= 1,
};

/** Every move that might be legal for `color` after the opponent's next, in UCI. */
export function premoves(pieces, color, chess960) {
  const ownRank = (square) => (color === "white" ? rankOf(square) : 7 - rankOf(square));
  const moves = [];
  for (const [from, piece] of pieces) {
    if (colorOf(piece) !== color) continue;
    const role = roleOf(piece);
    for (const to of SQUARES) {
      if (
        to === from ||
        !REACHES[role](Math.abs(fileOf(to) - fileOf(from)), ownRank(to) - ownRank(from), ownRank(from))
      )
        continue;
      const promotions = role === "p" && ownRank(to) === 7 ? [..."qrbn"] : [""];
      moves.push(...promotions.map((promotion) => from + to + promotion));
    }
    if (role === "k" && ownRank(from) === 0) moves.push(...castlings(pieces, from, color, chess960));
  }
  return moves;
}

function castlings(pieces, king, color, chess960) {
  const rooks = SQUARES.filter(
    (square) => square[1] === king[1] && pieces.get(square) === pieceOf(color, "r"),
  );
  if (chess960) return rooks.map((rook) => king + rook);
  const inCorner = rooks.filter((rook) => king[0] === "e" && "ah".includes(rook[0]));
  return inCorner.map((rook) => king + squareAt(rook[0] === "a" ? 2 : 6, rankOf(king)));
}

/** The marks for a check on `color`'s king, if there is one. */
export function checkMarks(pieces, color) {
  const king = kingSquare(pieces, color);
  const attacks = (from) => {
    const [role, across, up] = [
      roleOf(pieces.get(from)),
      fileOf(king) - fileOf(from),
      rankOf(king) - rankOf(from),
    ];
    if (role === "p") return Math.abs(across) === 1 && up === (color === "white" ? -1 : 1);
    if (!REACHES[role](Math.abs(across), up)) return false;
    const between = (_, index) =>
      squareAt(fileOf(from) + Math.sign(across) * (index + 1), rankOf(from) + Math.sign(up) * (index + 1));
    const length = role === "n" ? 0 : Math.max(Math.abs(across), Math.abs(up)) - 1;
    return Array.from({ length }, between).every((square) => !pieces.has(square));
  };
  const checker = [...pieces.keys()].filter((from) => colorOf(pieces.get(from)) !== color && attacks(from));
  return { checker, checked: checker.length ? [king] : [] };
}
