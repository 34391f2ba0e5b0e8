import assert from "node:assert/strict";
import { test } from "node:test";
import * as position from "../../services/web/static/js/board/position.js";
import { checkMarks, premoves } from "../../services/web/static/js/board/reach.js";

/** Reads "Ke1 ke8" as pieces. */
const pieces = (text) => new Map(text.split(" ").map((word) => [word.slice(1), word[0]]));

test("a FEN's pieces land on their squares", () => {
  assert.deepEqual(position.readFen("r3k3/8/8/3pP3/8/8/8/4K2R w - - 0 1"), pieces("ra8 ke8 pd5 Pe5 Ke1 Rh1"));
});

for (const [name, before, uci, after, written, marked] of [
  ["a capture", "Ng1 pf3", "g1f3", "Nf3", "Ng1xf3", "g1 f3"],
  ["en passant", "Pe5 pd5", "e5d6", "Pd6", "e5xd6", "e5 d6"],
  ["a promotion", "pa2", "a2a1n", "na1", "a2–a1=N", "a2 a1"],
  ["short castling", "Ke1 Rh1", "e1g1", "Kg1 Rf1", "O-O", "e1 g1"],
  ["long castling", "ke8 ra8", "e8c8", "kc8 rd8", "O-O-O", "e8 c8"],
  ["castling in Chess960", "Kb1 Ra1", "b1a1", "Kc1 Rd1", "O-O-O", "c1 d1"],
  ["castling in which king and rook swap", "Kf1 Rg1", "f1g1", "Kg1 Rf1", "O-O", "g1 f1"],
])
  test(`${name} is played, written and marked`, () => {
    assert.deepEqual(position.afterMove(pieces(before), uci), pieces(after));
    assert.equal(position.plainMove(pieces(before), uci), written);
    assert.deepEqual(position.moveSquares(pieces(before), uci), marked.split(" "));
  });

test("material is counted by role", () => {
  const board = pieces("Ke1 Ra1 Pa2 Pb2 ke8 nb8");
  assert.deepEqual(position.materialLead(board, "white"), { roles: ["r", "p", "p"], points: 4 });
  assert.deepEqual(position.materialLead(board, "black"), { roles: ["n"], points: -4 });
});

test("a pawn may premove a capture on an empty square, a double step and each promotion", () => {
  assert.deepEqual(premoves(pieces("ph7 Pa2"), "black", false), ["h7h5", "h7g6", "h7h6"]);
  assert.deepEqual(premoves(pieces("Pa7"), "white", false).slice(0, 4), ["a7a8q", "a7a8r", "a7a8b", "a7a8n"]);
});

test("a king premoves castling by two squares, or in Chess960 onto its rook", () => {
  const castlings = (text, chess960) =>
    premoves(pieces(text), "white", chess960).filter((uci) => /^e1[abcgh]/.test(uci));
  assert.deepEqual(castlings("Ke1 Ra1 Rh1", false), ["e1c1", "e1g1"]);
  assert.deepEqual(castlings("Ke1 Rb1", false), []);
  assert.deepEqual(castlings("Ke1 Rb1", true), ["e1b1"]);
});

test("a check marks each checker, and no piece that is blocked or faces away", () => {
  const double = checkMarks(pieces("Ke1 re8 nf3 bb4 Pd2"), "white");
  assert.deepEqual(double, { checker: ["e8", "f3"], checked: ["e1"] });
  assert.deepEqual(checkMarks(pieces("ke5 Pd4 Pe4 Pf6"), "black").checker, ["d4"]);
  assert.deepEqual(checkMarks(pieces("Ke1 ke8"), "white"), { checker: [], checked: [] });
});
