// Where pieces can go, by their geometry alone.
import { present } from "../errors.js";
import { SQUARES, colorOf, fileOf, kingSquare, pieceOf, rankOf, roleOf, squareAt } from "./position.js";
/** @import { Color } from "api" */
/** @import { Pieces } from "./position.js" */

/**
 * Whether a piece can go `across` files and `ahead` ranks on an empty board.
 * @type {Record<string, (across: number, ahead: number, rank?: number) => boolean>}
 */
const REACHES = {
  p: (across, ahead, rank) => (across <= 1 && ahead === 1) || (across === 0 && ahead === 2 && rank === 1),
  n: (across, ahead) => across * Math.abs(ahead) === 2,
  b: (across, ahead) => across === Math.abs(ahead),
  r: (across, ahead) => across === 0 || ahead === 0,
  q: (across, ahead) => REACHES.b(across, ahead) || REACHES.r(across, ahead),
  k: (across, ahead) => across <= 1 && Math.abs(ahead) <= 1,
};

/**
 * Returns, in UCI, every move that might be legal for `color` after the opponent's next move.
 * @param {Pieces} pieces @param {Color} color @param {boolean} chess960
 */
export function premoves(pieces, color, chess960) {
  /** @param {string} square */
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

/** @param {Pieces} pieces @param {string} king @param {Color} color @param {boolean} chess960 */
function castlings(pieces, king, color, chess960) {
  const rooks = SQUARES.filter(
    (square) => square[1] === king[1] && pieces.get(square) === pieceOf(color, "r"),
  );
  if (chess960) return rooks.map((rook) => king + rook);
  const inCorner = rooks.filter((rook) => king[0] === "e" && "ah".includes(rook[0]));
  return inCorner.map((rook) => king + squareAt(rook[0] === "a" ? 2 : 6, rankOf(king)));
}

/**
 * Returns the marks for a check on `color`'s king, if there is one.
 * @param {Pieces} pieces @param {Color} color
 */
export function checkMarks(pieces, color) {
  const king = present(kingSquare(pieces, color));
  /** @param {string} from @param {string} role */
  const attacks = (from, role) => {
    const [across, up] = [fileOf(king) - fileOf(from), rankOf(king) - rankOf(from)];
    if (role === "p") return Math.abs(across) === 1 && up === (color === "white" ? -1 : 1);
    if (!REACHES[role](Math.abs(across), up)) return false;
    const length = role === "n" ? 0 : Math.max(Math.abs(across), Math.abs(up)) - 1;
    const between = Array.from({ length }, (_, index) =>
      squareAt(fileOf(from) + Math.sign(across) * (index + 1), rankOf(from) + Math.sign(up) * (index + 1)),
    );
    return !between.some((square) => square && pieces.has(square));
  };
  const checker = [...pieces]
    .filter(([from, piece]) => colorOf(piece) !== color && attacks(from, roleOf(piece)))
    .map(([from]) => from);
  return { checker, checked: checker.length ? [king] : [] };
}
