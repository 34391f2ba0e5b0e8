import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "./support.js";

globalThis.BroadcastChannel = class {}; // A real channel would keep the process alive.
const { client } = await load("session.js");
const { challengeEnding } = await load("pages/challenge.js");
const { roomCodeIn } = await load("pages/home.js");
const { daysAgo } = await load("pages/puzzle-calendar.js");

test("a room's code is found in a pasted link, and is safe in a path", () => {
  const typed = [" ABC123 ", "https://chess.test/join/ABC123/?from=a/b#c", "A B", "/"];
  assert.deepEqual(typed.map(roomCodeIn), ["ABC123", "ABC123", "A%20B", "-"]);
});

test("a declined challenge gives its reason, if it has one", () => {
  const reasonFor = (decline_reason) => challengeEnding({ status: "declined", decline_reason })[1];
  assert.equal(reasonFor("too_fast"), "They would like a slower clock.");
  assert.equal(reasonFor("generic"), "There will be no game this time.");
  assert.equal(reasonFor(null), "There will be no game this time.");
});

test("a puzzle is today's until midnight UTC by the server's time", (t) => {
  let nowMs = Date.parse("2026-03-02T00:00Z") - 1;
  t.mock.method(client, "now", () => nowMs++);
  assert.deepEqual([daysAgo("2026-03-01"), daysAgo("2026-03-01")], [0, 1]);
});
