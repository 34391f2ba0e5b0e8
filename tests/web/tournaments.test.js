import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeFetch, load } from "./support.js";

globalThis.BroadcastChannel = class {}; // A real channel would keep the process alive.
const { client } = await load("session.js");
const { errorWords } = await load("errors.js");
const { outcomeLabel, outcomeMark, outcomeWords } = await load("outcomes.js");
const { matchNews, matchScore, placeText } = await load("tournaments/board-words.js");
const { conditionsText, situation, whyClosed } = await load("tournaments/entry.js");
const { readName } = await load("tournaments/fields.js");
const { LiveTournament, followTournament } = await load("tournaments/live.js");
const { readTournament, requireSense } = await load("tournaments/regulations.js");
const { legend } = await load("tournaments/standings.js");
const { scoreOf } = await load("tournaments/tables.js");
const { countdownText, formatWords, spanText, stageOf, tiebreakName } = await load("tournaments/words.js");

const DAY_MS = 86_400_000;

const swiss = (changes) => ({
  ...{ id: "t", system: "swiss", status: "running", phase: "playing", time_control: "5+0", held: false },
  ...{ round: 2, rounds: 5, players: 8, games_in_play: 1, max_players: null, warnings: [], seq: 5, now: 100 },
  ...changes,
});
const arena = (changes) => swiss({ system: "arena", rounds: null, duration_ms: 5_400_000, ...changes });
const knockout = (changes) => swiss({ system: "knockout", games: 2, rounds: 3, ...changes });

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
  assert.equal(formatWords(knockout())[0], "Knockout, 2 games a match");
  const ofTeams = (changes) => formatWords(swiss({ team_boards: 4, teams: 3, ...changes }))[0];
  assert.deepEqual(
    [{}, { system: "round_robin" }, { system: "round_robin", teams: 2 }, { system: "knockout" }].map(ofTeams),
    ["Team Swiss, 5 rounds", "Team league", "Team match", "Team cup"].map((name) => `${name}, 4 boards`),
  );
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
    [{ phase: "waiting", waiting_for: "no_pairing", note: "Why." }, "Waiting for players", "Why."],
    [{ phase: "pairing" }, "Pairing round 3…", "8 players"],
    [
      { phase: "pairing", players: 500 },
      "Pairing round 3…",
      "With 500 players, this can take a minute or more.",
    ],
    [{ system: "knockout", rounds: 3 }, "Semi-finals", "1 game in play"],
    [{ system: "knockout", rounds: 5 }, "Round of 16", "1 game in play"],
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
  assert.equal(whyClosed(knockout()), "Entries closed at the start.");
  assert.equal(whyClosed(knockout({ team_boards: 4 })), null);
});

test("entry conditions are said before a click, and a refusal keeps the server's words", () => {
  const text = (entry) => conditionsText({ entry: { groups: [], ...entry } });
  assert.equal(text({}), "");
  assert.equal(text({ min_rating: 1200 }), "For ratings of 1200 or more.");
  assert.equal(
    text({ max_rating: 1600, groups: ["a", "b"] }),
    "For ratings up to 1600. For members of a or b.",
  );
  const refusal = Object.assign(
    new Error("It is for ratings up to 1400 (`max_rating`), and sam_1 has 1500."),
    {
      code: "not_allowed",
      reason: "rating_too_high",
    },
  );
  assert.equal(errorWords(refusal), "It is for ratings up to 1400, and sam_1 has 1500.");
});

test("a finished game says how it counts, where that is not how it ended", () => {
  const game = { outcome: { result: "1-0", reason: "checkmate", winner: "white" } };
  const headline = (changes, seats = ["white"]) => {
    const pairing = { result: "1-0", forfeit: false, counted: true, corrected: true, ...changes };
    return outcomeWords(game, seats, pairing)[0];
  };
  assert.equal(headline({}), "You won");
  assert.equal(headline({ result: "0-1" }), "Counts as a loss");
  assert.equal(headline({ result: "0-1" }, []), "Counts for Black");
  assert.equal(headline({ result: "0-0" }), "Counts as 0–0");
  assert.equal(headline({ annulled: true, counted: false }), "Annulled");
  assert.equal(headline({ counted: false }), "Does not count");
  assert.equal(headline({ early_draw: true }), "Draw, no points");
});

test("a game without a winner is a draw only if it was drawn", () => {
  const words = (result, reason) => {
    const game = { mode: "friend", ply: 4, outcome: { result, reason, winner: null } };
    return [outcomeWords(game)[0], outcomeLabel(game, "white")[1], outcomeMark(game.outcome)];
  };
  assert.deepEqual(words("1/2-1/2", "ruling"), ["Draw", "Draw", "½–½"]);
  assert.deepEqual(words("*", "ruling"), ["Void", "Void", "Void"]);
  assert.deepEqual(words("*", "aborted"), ["Game aborted", "Aborted", "Aborted"]);
  assert.deepEqual(words("*", "forfeit"), ["0–0", "0–0", "0–0"]);
});

test("a match's games are numbered without those that are played again, and its end names the winner", () => {
  const [white, black] = ["Ada", "Ben"].map((name) => ({ id: name, name }));
  const pairing = { round: 2, board: 5, white, black, result: "1-0" };
  const games = [{ board: 1, result: "0-0", forfeit: true }, { board: 3, result: "1/2-1/2" }, pairing];
  const match = { sides: [black, white], score: [0.5, 1.5], games, status: "over", winner: "Ada" };
  const stakes = { tournament: knockout(), pairing, match };
  assert.equal(placeText(stakes, pairing), "Semi-finals · Game 2 of 2");
  const missed = [1, 2, 3].map((board) => ({ board, result: "0-0", forfeit: true }));
  assert.match(placeText({ ...stakes, match: { ...match, games: missed } }, pairing), /Game 2 of 2/);
  assert.deepEqual(matchScore(stakes, ["black"]), { points: "½ – 1½", label: "Game 2 of 2" });
  assert.equal(matchNews(stakes, ["white"]), "You go through");
  assert.equal(matchNews(stakes, ["black"]), "Ada goes through");
  assert.equal(matchNews({ ...stakes, match: { ...match, third_place: true } }, []), "Ada takes third place");
  assert.equal(matchNews({ ...stakes, match: { ...match, winner: null } }, []), "Neither side goes through");
});

test("a tie-break's name includes its cut, and a code without a name stands for itself", () => {
  const names = ["BH/C1", "BH/M2", "EGGSB/C2", "BC", "ARO/C1"].map(tiebreakName);
  assert.equal(
    names.join(", "),
    "Buchholz Cut 1, Buchholz Median 2, Sonneborn-Berger by game points Cut 2, Board count, ARO/C1",
  );
});

test("a waiting player is told what happens next", () => {
  const next = (tournament, byes = []) => situation(tournament, { state: "waiting", byes });
  assert.match(next(swiss({ round: 0 })), /your first game opens by itself/);
  assert.match(next(swiss(), [3]), /a bye in round 3/);
  assert.match(next(swiss(), [2]), /your next game opens by itself/);
  assert.match(next(swiss({ round: 5 })), /played your last round/);
  assert.match(next(swiss({ time_control: "3d" })), /under My games/);
  assert.match(next(swiss({ waiting_for: "most_away" })), /starts by itself/);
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
  assert.throws(check({ system: "knockout", clock: "days", days: "3" }), /a clock of minutes/);
  assert.throws(check({ min_rating: "1600", max_rating: "1500" }), /above the highest/);
  assert.doesNotThrow(check({ system: "round_robin", team_boards: "4", max_players: "31" }));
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

test("half a point is one point, and not several", () => {
  const words = (points) => scoreOf({ kind: "game", points }, swiss()).words;
  assert.deepEqual([0, 0.5, 1, 2].map(words), ["0 points", "½ point", "1 point", "2 points"]);
});
