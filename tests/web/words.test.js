import assert from "node:assert/strict";
import { test } from "node:test";
import { ArbiterError } from "../../services/web/arbiter.js";
import { errorWords } from "../../services/web/static/js/errors.js";
import { outcomeWords } from "../../services/web/static/js/outcomes.js";
import * as words from "../../services/web/static/js/words.js";
import { newGame } from "./support.js";

test("a clock rounds down, and shows tenths under ten seconds", () => {
  const times = [0, 9_999, 10_000, 59_999, 600_000, 3_599_999, 3_600_000, 86_399_999, 183_600_000];
  const texts = ["0:00.0", "0:09.9", "0:10", "0:59", "10:00", "59:59", "1:00:00", "23:59:59", "2d 3h"];
  assert.deepEqual(times.map(words.clockText), texts);
});

function assertSays(say, textsByInput) {
  for (const [input, text] of Object.entries(textsByInput)) assert.equal(say(input), text);
}

test("a duration has its two largest units, and never reads as 60 s", () => {
  const times = [40, 1_000, 59_949, 59_950, 3_599_600, 90_000_000];
  const texts = ["0.04 s", "1 s", "59.9 s", "1 min 0 s", "1 h 0 min", "1 d 1 h"];
  assert.deepEqual(times.map(words.durationText), texts);
});

test("a time control is written as players write it", () => {
  const labels = { "3+2": "3+2", "0.25+0": "15 s", "1.5+1": "1 min 30 s + 1 s", "1d": "1 day a move" };
  assertSays(words.timeControlLabel, labels);
});

test("a move is spoken in whole words", () => {
  assertSays(words.spokenMove, {
    e4: "pawn to e4",
    "Nbxd7+": "knight b takes d7, check",
    "exf8=Q#": "pawn e takes f8, promotes to queen, checkmate",
    "O-O-O+": "castles queenside, check",
  });
});

test("moves are numbered from the starting position", () => {
  const game = { initial_fen: "8/8 b - - 0 12", ply: 2, moves: [{ san: "Nf6" }, { san: "e5" }] };
  assertSays((ply) => words.moveName(game, Number(ply)), { 1: "12… Nf6", 2: "13. e5", 3: undefined });
});

test("settings name only what sets a game apart", () => {
  const say = (settings) => words.settingsWords(settings).join(", ");
  assert.equal(say(newGame({ visibility: "unlisted" })), "No clock, Casual");
  assert.equal(say({ fen: "8/8", visibility: "private" }), "No clock, Casual, From a position, Private");
  assert.equal(say({ fen: "8/8", variant: "chess960", rated: true }), "No clock, Rated, Chess960");
  const odds = { time_control: "3+2", black_initial_ms: 144_000 };
  assert.equal(say(odds), "3+2, Black starts with 2 min 24 s, Casual");
});

test("a result is told from the reader's side", () => {
  const game = newGame({ outcome: { winner: "white", reason: "timeout" } });
  assert.deepEqual(outcomeWords(game, ["white"]), ["You won", "Black ran out of time"]);
  assert.deepEqual(outcomeWords(game, ["black"]), ["You lost", "You ran out of time"]);
  assert.deepEqual(outcomeWords(game, ["white", "black"]), ["White wins", "Black ran out of time"]);
  const unattended = newGame({ outcome: { winner: null, reason: "forfeit" } });
  assert.deepEqual(outcomeWords(unattended, ["black"]), ["0–0", "Neither player came"]);
  assert.equal(outcomeWords({ outcome: { result: "*", winner: null, reason: "ruling" } })[0], "Void");
  assert.deepEqual(outcomeWords({ outcome: { winner: null, reason: "new_rule" } }), ["Draw", "New rule"]);
});

test("an abort names who called it off, or who made no first move", () => {
  const game = newGame({ mode: "random", created_at: 0, outcome: { reason: "aborted", by: "white" } });
  assertSays((ms) => outcomeWords({ ...game, finished_at: Number(ms) }, ["white"])[1], {
    29_999: "You called it off",
    30_000: "You made no first move in time",
  });
});

test("the server's sentence is shown for a code with many causes, unless it speaks of the API", () => {
  assertSays((detail) => errorWords(new ArbiterError("invalid_request", detail)), {
    "`name` is too long": "The name is too long.",
    "`time_control` is missing": "Something there isn't right. Check it and try again.",
  });
  assert.equal(errorWords(new ArbiterError("banned", "Banned until May.")), "Banned until May.");
  assert.equal(errorWords({ code: "not_your_turn" }), "It isn't your turn.");
});
