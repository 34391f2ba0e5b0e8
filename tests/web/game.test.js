import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEvent, remainingMs } from "../../services/web/client/index.js";
import { gameEvent, newGame } from "./support.js";

test("a move brings its position and clock, ends a touch and a takeback offer, and leaves the old Game", () => {
  const game = Object.freeze(newGame({ touched: "e2", takeback_offer: "black", moves: Object.freeze([]) }));
  const position = {
    ...{ ply: 1, fen: "after", turn: "black", legal: ["e7e5"], checkers: ["h5"], claimable: "fifty_moves" },
    ...{ clock: { at: 9 }, draw_offer: "white", abort_at: 30, claim_win_at: 60, outcome: null },
  };
  assert.deepEqual(applyEvent(game, gameEvent("move", 2, { ...position, uci: "e2e4", san: "e4", at: 9 })), {
    ...game,
    ...position,
    ...{ moves: [{ uci: "e2e4", san: "e4" }], touched: null, takeback_offer: null },
    ...{ last_move_at: 9, finished_at: null, seq: 2, cursor: "c2" },
  });
});

test("a field that a newer server adds to a move reaches the game", () => {
  assert.equal(applyEvent(newGame(), gameEvent("move", 2, { opening: "B00" })).opening, "B00");
});

test("a mating move finishes the game by itself", () => {
  const game = applyEvent(newGame(), gameEvent("move", 2, { outcome: { winner: "white" }, at: 9 }));
  assert.deepEqual([game.status, game.finished_at], ["finished", 9]);
});

test("a finished game has no legal move, offer or deadline", () => {
  const before = newGame({ draw_offer: "white", abort_at: 5 });
  const game = applyEvent(before, gameEvent("finished", 2, { outcome: { winner: "black" } }));
  assert.deepEqual([game.status, game.legal, game.draw_offer, game.abort_at], ["finished", [], null, null]);
});

test("an offer stands until it is declined", () => {
  for (const kind of ["draw", "takeback", "rematch"]) {
    const offered = applyEvent(newGame(), gameEvent(`${kind}_offered`, 2, { by: "black" }));
    assert.equal(offered[`${kind}_offer`], "black");
    assert.equal(applyEvent(offered, gameEvent(`${kind}_declined`, 3))[`${kind}_offer`], null);
  }
});

test("a line of chat without text, and an event of a later release, only move the cursor", () => {
  for (const event of [gameEvent("chat", 2, { by: "white", text: "" }), gameEvent("novelty", 2)])
    assert.deepEqual(applyEvent(newGame(), event), newGame({ seq: 2, cursor: "c2" }));
});

test("only the running clock loses time, never before it starts and never below zero", () => {
  const clock = { white_ms: 3_000, black_ms: 4_000, running: "white", at: 10_000 };
  const shown = (color) => [9_000, 11_000, 20_000].map((nowMs) => remainingMs(clock, color, nowMs));
  assert.deepEqual(shown("white"), [3_000, 2_000, 0]);
  assert.deepEqual(shown("black"), [4_000, 4_000, 4_000]);
});
