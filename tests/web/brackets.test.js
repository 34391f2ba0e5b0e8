import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

globalThis.BroadcastChannel = class {}; // A real channel would keep the process alive.
const { spotOf } = await load("tournaments/bracket.js");
const { restMs } = await load("tournaments/live.js");
const { marksLegend } = await load("tournaments/marks.js");
const { gameRemarks, scoreText, sidedResult, verdictWords, withSides } = await load("tournaments/matches.js");
const { pagesOf } = await load("tournaments/pairings.js");
const { isOwnLiveGame } = await load("tournaments/rulings.js");
const { scoreOf } = await load("tournaments/tables.js");
const { stretchOf } = await load("tournaments/tree.js");

const match = (...ids) => ({ sides: ids.map((id) => id && { id }) });

test("a bracket opens at a side's latest match that has been paired, or else at the current round", () => {
  const stages = [
    { matches: [match("a", null), match("b", "c"), match("d", "e"), match("f", "g")] },
    { matches: [match("a", "b"), match("d", "f")] },
    { matches: [match("a", "d")], third: match("b", "f") },
  ];
  for (const [side, round, stage, index] of [
    ["f", 0, 0, 3],
    ["f", 2, 1, 1],
    ["f", 3, 2, 0],
    ["e", 3, 0, 2],
    [undefined, 2, 1, 0],
  ])
    assert.deepEqual(spotOf(stages, side, round), { stage, match: index });
});

test("a stretch holds the matches that its first column leads to", () => {
  const stages = [16, 8, 4, 2, 1].map((length) => ({ matches: Array.from({ length }, (_, index) => index) }));
  const stretch = stretchOf(stages, { first: 0, offset: 12, rows: 4, columns: 3 });
  assert.deepEqual(
    stretch.map(({ matches }) => matches),
    [[12, 13, 14, 15], [6, 7], [3]],
  );
});

test("a crowd of 256 reads the whole field under 20 times a second, and its organiser never waits", () => {
  assert.ok(256 / (restMs({ players: 256 }) / 1000) < 20);
  assert.deepEqual([restMs({ players: 64 }), restMs({ players: 256, organising: true })], [0, 0]);
});

test("a result has the first team first", () => {
  const [north, south] = [{ id: "north" }, { id: "south" }];
  const games = [
    { white: { id: "ada" }, white_team: north, result: "1-0" },
    { white: { id: "ben" }, white_team: south, result: "1-0" },
    { white: { id: "ben" }, white_team: south, result: "1/2-1/2" },
  ];
  assert.deepEqual(withSides({ sides: [north, south], games }).games.map(sidedResult), ["1–0", "0–1", "½–½"]);
});

test("only a match that both have lost reads 0–0", () => {
  assert.equal(scoreText({ status: "playing", score: [0, 0] }), "Live");
  assert.equal(scoreText({ status: "playing", score: [1, 0] }), "1–0");
  assert.equal(scoreText({ status: "over", score: [0, 0] }), "0–0");
});

test("an organiser is offered no ruling on their own side's game in play, or on a co-organiser's rated one", () => {
  const game = { white: { id: "ada" }, black: { id: "ben" }, white_team: { id: "north" }, result: null };
  const event = { organiser: { id: "olga" }, co_organisers: [{ id: "ben" }] };
  assert.equal(isOwnLiveGame(event, game, "ben"), true);
  assert.equal(isOwnLiveGame(event, { ...game, result: "1-0" }, "ben"), false);
  assert.equal(isOwnLiveGame(event, game, "olga"), false);
  assert.equal(isOwnLiveGame({ ...event, rated: true }, game, "olga"), true);
  assert.equal(isOwnLiveGame({ ...event, me: { team: { id: "north" } } }, game, "olga"), true);
});

test("a match is not cut by a page's end unless it is longer than a page, and then it heads each page", () => {
  const rowsOf = (name, boards) => {
    const games = Array.from({ length: boards }, (_, index) => ({ name: index + 1 }));
    return [{ name, sides: [], games }, ...games];
  };
  const pages = pagesOf([...rowsOf("A", 2), ...rowsOf("B", 1), ...rowsOf("C", 5)], 4);
  assert.deepEqual(
    pages.map((page) => page.map(({ name }) => name).join("")),
    ["A12", "B1", "C123", "C45"],
  );
});

test("what a score does not say is said in words", () => {
  assert.equal(verdictWords({ ...match("a", "b"), status: "over", winner: null }), "Lost by both");
  assert.equal(verdictWords({ ...match("a", null), status: "over", winner: "a", decided_by: "bye" }), null);
  assert.equal(verdictWords({ status: "playing", games: [{}, { armageddon: true }] }), "Armageddon in play");
  assert.deepEqual(gameRemarks({ result: "0-0", corrected: true }), ["both lost"]);
  assert.deepEqual(gameRemarks({ result: "1-0", annulled: true, forfeit: true }), ["annulled"]);
  assert.equal(scoreOf({ kind: "annulled", points: 0 }, { system: "round_robin" }).mark, "×");
  assert.equal(scoreOf({ kind: "early_draw", points: 0 }, { system: "arena" }).tone, "void");
});

test("the standings explain only the marks that they show", () => {
  assert.equal(marksLegend([{ state: "waiting", level: true }], { round: 0 }), "");
  const rows = [{ state: "disqualified", level: true, results: [{ kind: "early_draw" }] }];
  assert.match(marksLegend(rows, { round: 1 }), /^=: level .* Disqualified: .* before move 10/);
});
