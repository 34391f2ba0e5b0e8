import { readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { h } from "../dom.js";
import { setTitle } from "../notices.js";

// [title, text, position, the piece to look at, where it may go]
const PIECES = [
  [
    "King",
    "One step in any direction, but never onto a square that the other side attacks.",
    "8/8/8/8/3K4/8/8/8",
    "d4",
    "c3 c4 c5 d3 d5 e3 e4 e5",
  ],
  [
    "Queen",
    "Any distance in a straight line or along a diagonal, until something is in the way.",
    "8/8/5p2/8/3Q4/8/8/8",
    "d4",
    "d1 d2 d3 d5 d6 d7 d8 a4 b4 c4 e4 f4 g4 h4 a1 b2 c3 e5 f6 a7 b6 c5 e3 f2 g1",
  ],
  [
    "Rook",
    "Any distance along a row or a column. Like the others, it captures by landing on an enemy piece.",
    "8/3p4/8/8/3R4/8/8/8",
    "d4",
    "d1 d2 d3 d5 d6 d7 a4 b4 c4 e4 f4 g4 h4",
  ],
  [
    "Bishop",
    "Any distance along a diagonal, so it spends the whole game on squares of one colour.",
    "8/6p1/8/8/3B4/8/8/8",
    "d4",
    "a1 b2 c3 e5 f6 g7 a7 b6 c5 e3 f2 g1",
  ],
  [
    "Knight",
    "Two squares one way and one to the side. It alone jumps over whatever stands between.",
    "8/8/8/2PPp3/3N4/8/8/8",
    "d4",
    "b3 b5 c2 c6 e2 e6 f3 f5",
  ],
  [
    "Pawn",
    "One step forward, or two from its starting square. It captures only one step diagonally forward.",
    "8/8/8/8/8/4n3/3P4/8",
    "d2",
    "d3 d4 e3",
  ],
];

const SPECIAL_MOVES = [
  [
    "Castling",
    "The king goes two squares towards a rook, which hops over it. Neither may have moved, the squares between must be empty, and the king may not start in, cross or land in check.",
    "8/8/8/8/8/8/PPP2PPP/R3K2R",
    "e1",
    "c1 g1",
  ],
  [
    "En passant",
    "When a pawn's double step lands it beside yours, you may take it as if it had gone one square, but only on your very next move.",
    "8/8/8/3pP3/8/8/8/8",
    "e5",
    "d6 e6",
  ],
  [
    "Promotion",
    "A pawn that reaches the far side becomes a queen, rook, bishop or knight: your choice, whatever is already on the board.",
    "8/4P3/8/8/8/8/8/8",
    "e7",
    "e8",
  ],
];

/** @param {string[]} lesson */
function lesson([title, text, fen, square, targets]) {
  const marks = { selected: [square], target: targets.split(" ") };
  const picture = diagram(readFen(fen), `From ${square} to ${marks.target.join(", ")}`, { marks });
  return h("article.lesson.card", {}, picture, h("div", {}, h("h3", {}, title), h("p.muted", {}, text)));
}

/** @param {string} title @param {string} text */
const note = (title, text) => h("article.card", {}, h("h3", {}, title), h("p.muted", {}, text));

export function learnPage() {
  setTitle("How the pieces move");
  const aim = "White starts, and then you take turns. The aim is to trap the other king.";
  return h(
    "div.learn",
    {},
    h("header", {}, h("h1", {}, "How the pieces move"), h("p.muted", {}, aim)),
    h("h2.visually-hidden", {}, "The pieces"),
    PIECES.map(lesson),
    h("h2", {}, "Three special moves"),
    SPECIAL_MOVES.map(lesson),
    h("h2", {}, "Winning, drawing and playing here"),
    note(
      "Check and mate",
      "A king under attack is in check, and must get out of it at once. If it cannot, that is checkmate and the game is lost. You also lose by resigning, or by running out of time.",
    ),
    note(
      "Draws",
      "A game is drawn when the player to move has no legal move and is not in check, when nobody can mate, when a position comes up three times, after fifty moves each without a capture or a pawn move, or by agreement.",
    ),
    note(
      "At this board",
      "Drag a piece, or tap it and then its target. Move during your opponent's turn to line up a premove. With a keyboard, tab to the board, use the arrows or type a square, and press Enter.",
    ),
  );
}
