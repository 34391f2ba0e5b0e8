import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeFetch, load } from "./support.js";

const { access, isSignedIn, readIfAny, request, signIn } = await load("admin/api.js");
const { stretchesOf } = await load("admin/graph.js");
const { GAP_MS, figuresIn } = await load("admin/live.js");
const { findingsIn } = await load("admin/status.js");

test("a key is kept only once the server takes it, and dropped when the server refuses it", async (t) => {
  const refused = [401, { code: "unauthorized", detail: "No." }];
  const requests = fakeFetch(t, refused, [200, { moderator: null }], refused);
  await assert.rejects(signIn("wrong"), { code: "unauthorized" });
  assert.equal(isSignedIn(), false);
  await signIn("right");
  assert.equal(isSignedIn(), true);
  await assert.rejects(request("GET bans"));
  assert.equal(requests[2].headers.Authorization, "Bearer right");
  assert.deepEqual([isSignedIn(), access.endedBecause], [false, "The server no longer takes that key."]);
});

test("a missing thing is null, and any other refusal comes in the server's words", async (t) => {
  fakeFetch(t, [404, { code: "not_found" }], [400, { code: "invalid_request", detail: "`id` is too long." }]);
  assert.equal(await readIfAny("GET games/{id}", "g"), null);
  await assert.rejects(readIfAny("GET games/{id}", "g"), {
    message: "id is too long.",
    refusal: "invalid_request",
  });
});

test("a sample sums the queues, and has no counts while a shard is missing", () => {
  const queues = { settle: { due: 2, oldest_wait_ms: 40 }, engine: { due: 3, oldest_wait_ms: 10 } };
  const answer = { live_games: 7, seekers: 1, moves_per_s: 9, move_delay: { mean_ms: 2, p99_ms: 5 }, queues };
  const moves = { movesPerS: 9, meanMs: 2, p99Ms: 5 };
  assert.deepEqual(figuresIn({ ...answer, complete: true }), {
    ...moves,
    games: 7,
    seekers: 1,
    due: 5,
    waitMs: 40,
  });
  assert.deepEqual(figuresIn({ ...answer, complete: false }), moves);
});

test("a graph's line breaks at an unknown figure and at a missed sample, but not at zero", () => {
  const samples = [
    { at: 0, games: 1 },
    { at: GAP_MS, games: 0 },
    { at: GAP_MS + 1 },
    { at: GAP_MS + 2, games: 2 },
    { at: 2 * GAP_MS + 3, games: 3 },
  ];
  const values = stretchesOf(samples, "games").map((stretch) => stretch.map(({ games }) => games));
  assert.deepEqual(values, [[1, 0], [2], [3]]);
});

test("problems outrank warnings in the status", () => {
  const sound = { problems: [], archive: { warning: null }, feed: { warning: null }, redis: [] };
  const warned = { ...sound, feed: { warning: "late" }, redis: [{ address: "a:1", risks: ["no AOF"] }] };
  assert.deepEqual(findingsIn(sound), ["good", "Nothing is wrong", []]);
  assert.deepEqual(findingsIn(warned), ["warned", "2 warnings", ["Late", "Redis at a:1: no AOF"]]);
  assert.deepEqual(findingsIn({ ...warned, problems: ["no timekeeper"] }), [
    "bad",
    "1 problem",
    ["No timekeeper", "Warning: Late", "Warning: Redis at a:1: no AOF"],
  ]);
});
