import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeFetch, load } from "./support.js";

globalThis.BroadcastChannel = class {}; // A real channel would keep the process alive.
const { client } = await load("session.js");
const { readTournament, requireSense } = await load("tournaments/creating.js");
const { situation, whyClosed } = await load("tournaments/entry.js");
const { readName } = await load("tournaments/fields.js");
const { LiveTournament, followTournament } = await load("tournaments/live.js");
const { legend } = await load("tournaments/standings.js");
const { scoreOf } = await load("tournaments/tables.js");
const { countdownText, formatWords, spanText, stageOf } = await load("tournaments/words.js");

const DAY_MS = 86_400_000;

const swiss = (changes) => ({
  ...{ id: "t", system: "swiss", status: "running", phase: "playing", time_control: "5+0", held: false },
  ...{ round: 2, rounds: 5, players: 8, games_in_play: 1, max_players: null, warnings: [], seq: 5, now: 100 },
  ...changes,
});
const arena = (changes) => swiss({ system: "arena", rounds: null, duration_ms: 5_400_000, ...changes });

test("a span is written in the largest unit that divides it", () => {
  const spans = [0, 1_000, 90_000, 60_000, 5_400_000, 7_200_000, DAY_MS];
  const texts = ["0 seconds", "1 second", "90 seconds", "1 minute", "90 minutes", "2 hours", "1 day"];
  assert.deepEqual(spans.map(spanText), texts);
});

test("a countdown reads zero only once the time has come", () => {
  assert.deepEqual([-5_000, 0, 1, 9_001, 59_001].map(countdownText), [
    "0:00",
    "0:00",
    "0:01",
    "0:10",
    "1:00",
  ]);
});

test("a format begins with the system and its length", () => {
  assert.deepEqual(formatWords(swiss({ rated: true })), ["Swiss, 5 rounds", "5+0", "Rated"]);
  assert.equal(formatWords(arena())[0], "Arena, 90 minutes");
  assert.equal(formatWords(swiss({ system: "round_robin", cycles: 2 }))[0], "Double round robin");
});

test("a stage counts down to what comes next, and then says that it is coming", () => {
  for (const [tournament, before, after] of [
    [swiss({ phase: "entries", starts_at: 1_000 }), "Starts in", "Starting…"],
    [swiss({ phase: "pause", next_round_at: 1_000 }), "Round 3 of 5 in", "Pairing round 3…"],
    [arena({ ends_at: 1_000 }), "Ends in", "Ending…"],
    [arena({ phase: "waiting", held: true, ends_at: 1_000 }), "On hold. Ends in", "Ending…"],
  ]) {
    const [early, due] = [stageOf(tournament, 999), stageOf(tournament, 1_000)];
    assert.deepEqual([early.headline, early.untilMs], [before, 1_000]);
    assert.deepEqual([due.headline, due.untilMs], [after, undefined]);
  }
});

test("a stage has no countdown while nothing is scheduled", () => {
  for (const [changes, headline, detail] of [
    [{ phase: "entries", starts_at: null }, "Open for entries", "8 players · The organiser starts it"],
    [{ phase: "entries", starts_at: 1_000, held: true }, "The start is on hold", "8 players"],
    [{ held: true }, "Round 2 of 5", "1 game in play · Then on hold"],
    [{ phase: "waiting" }, "Between rounds", "Round 3 of 5 waits for the organiser"],
    [{ phase: "over", final: false, note: null }, "The last games are being played", null],
    [{ phase: "over", final: true, note: "A note." }, "Finished", "A note."],
    [{ phase: "over", final: true, status: "cancelled", note: null }, "Cancelled", null],
  ])
    assert.deepEqual(stageOf(swiss(changes), 0), { headline, detail });
});

test("a result's mark and tone follow the system's points", () => {
  for (const [tournament, kind, points, expected] of [
    [swiss(), "game", 1, "1 won"],
    [swiss(), "game", 0.5, "½ drawn"],
    [swiss(), "game", null, "• live"],
    [swiss(), "forfeit", 1, "+ won"],
    [swiss(), "forfeit", 0, "− lost"],
    [swiss(), "bye", 0, "– idle"],
    [swiss(), "requested_bye", 0.5, "½ idle"],
    [arena(), "game", 1, "1 drawn"],
    [arena(), "forfeit", 2, "2 won"],
    [arena(), "uncounted", null, "– idle"],
  ]) {
    const { mark, tone } = scoreOf({ kind, points }, tournament);
    assert.equal(`${mark} ${tone}`, expected);
  }
});

test("a crosstable's legend spells out only the tie-breaks that are shown by code and have a name", () => {
  const tournament = swiss({ system: "round_robin", tiebreaks: ["SB", "WIN", "ARO"] });
  assert.equal(legend(tournament), "+ and − are forfeits. SB: Sonneborn-Berger.");
});

test("entries close by the system's rule, or when the field is full", () => {
  assert.equal(whyClosed(swiss()), null);
  assert.equal(whyClosed(swiss({ round: 5 })), "Entries closed with the last round.");
  assert.equal(whyClosed(swiss({ system: "round_robin" })), "Entries closed at the start.");
  assert.equal(whyClosed(swiss({ system: "round_robin", status: "created" })), null);
  assert.equal(whyClosed(arena({ max_players: 8 })), "The tournament is full.");
});

test("a waiting player is told what happens next", () => {
  const next = (tournament, byes = []) => situation(tournament, { state: "waiting", byes });
  assert.match(next(swiss({ round: 0 })), /your first game opens by itself/);
  assert.match(next(swiss(), [3]), /a bye in round 3/);
  assert.match(next(swiss(), [2]), /your next game opens by itself/);
  assert.match(next(swiss({ round: 5 })), /played your last round/);
  assert.match(next(swiss({ time_control: "3d" })), /under My games/);
  assert.match(next(arena()), /Looking for an opponent/);
  assert.equal(next(swiss({ warnings: [{ code: "may_miss_round", detail: "Too late." }] })), "Too late.");
});

test("the form tells an empty pause from a pause that it did not ask for", () => {
  const pauseOf = (values) => readTournament({ clock: "5+0", ...values }).pause_ms;
  assert.deepEqual([{ pause: "30000" }, { pause: "" }, {}].map(pauseOf), [30_000, null, undefined]);
});

test("a name is trimmed, and measured in characters", () => {
  assert.equal(readName({ name: ` ${"🏆".repeat(80)} ` }), "🏆".repeat(80));
  assert.throws(() => readName({ name: "x".repeat(81) }), /80 characters/);
  assert.throws(() => readName({ name: " " }), /Give the tournament a name/);
});

test("impossible settings are refused before they are sent", () => {
  const check = (values) => () => requireSense(readTournament({ system: "swiss", clock: "5+0", ...values }));
  const inDays = (days) => new Date(client.now() + days * DAY_MS).toISOString();
  assert.doesNotThrow(check({}));
  assert.doesNotThrow(check({ start: inDays(364), max_players: "500", clock: "days", days: "3" }));
  assert.throws(check({ start: inDays(-1) }), /in the future/);
  assert.throws(check({ start: inDays(366) }), /within a year/);
  assert.throws(check({ system: "round_robin", max_players: "31" }), /at most 30 players/);
  assert.throws(check({ system: "arena", clock: "days", days: "3" }), /a clock of minutes/);
});

test("a page shows newer answers at once, and ignores older ones and other things", async (t) => {
  const watch = t.mock.method(client, "watchTournament", () => () => {});
  const live = new LiveTournament(swiss(), new AbortController().signal);
  const shown = [];
  live.follow(({ seq }) => shown.push(seq));
  fakeFetch(t, [200, swiss({ seq: 7, now: 200 })], [200, { standings: [], seq: 8 }], [200, "1. e4"]);
  for (const part of ["", "/standings", "/pgn"]) await live.request("GET", part);
  const onReading = watch.mock.calls[0].arguments[1];
  onReading(swiss({ seq: 6, now: 150 }));
  // A lower `seq` at a later time means that the server's data was restored.
  onReading(swiss({ seq: 3, now: 300 }));
  assert.deepEqual(shown, [5, 7, 3]);
});

test("a private tournament is watched only for its organiser and its players", async (t) => {
  const watch = t.mock.method(client, "watchTournament", () => () => {});
  const visitors = [{ organising: true }, { me: { state: "withdrawn" } }, { me: { state: "removed" } }, {}];
  fakeFetch(t, ...visitors.map((visitor) => [200, swiss({ visibility: "private", ...visitor })]));
  for (const isOpen of [true, true, false, false])
    assert.equal((await followTournament("t", new AbortController().signal)).isOpen, isOpen);
  assert.equal(watch.mock.callCount(), 2);
});
