// Plays the transcripts that all three clients share. Their README has the format.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { Arbiter, remainingMs } from "../dist/index.js";
import { FakePlatform } from "./fake-platform.js";

const FOLDER = fileURLToPath(new URL("../../transcripts", import.meta.url));
const read = (name) => JSON.parse(readFileSync(join(FOLDER, name), "utf8"));
const SAMPLES = read("samples.json");

function expanded(part) {
  if (Array.isArray(part))
    return part.flatMap((one) => (one?.do ? expanded(SAMPLES[one.do]) : [expanded(one)]));
  if (!(part instanceof Object)) return part;
  const { like, ...own } = part;
  return Object.fromEntries(Object.entries({ ...SAMPLES[like], ...own }).map(([k, v]) => [k, expanded(v)]));
}

/** Returns `actual` with only the fields that `wanted` has. */
function cutTo(wanted, actual) {
  if (!(wanted instanceof Object && actual instanceof Object)) return actual ?? null;
  if (Array.isArray(actual)) return actual.map((one, index) => cutTo(wanted[index], one));
  return Object.fromEntries(Object.keys(wanted).map((name) => [name, cutTo(wanted[name], actual[name])]));
}

function appWith(platform, { token = "first", renews }) {
  const note = (channel, what) => platform.note(channel, what);
  const client = new Arbiter({
    url: "http://server",
    token,
    platform: platform.parts,
    renewToken: renews && platform.renewToken,
  });
  let game, unwatch;
  const keep = (channel) => (given) => note(channel, (game = given));
  const fail = ({ code }) => note("watch_errors", code);
  client.addEventListener("game_started", ({ detail }) => note("started", detail.game));
  client.addEventListener("result_set", ({ detail }) => note("result_set", detail));
  client.addEventListener("challenge", ({ detail }) => note("challenge", detail.challenge));
  for (const type of ["banned", "unauthorized"])
    client.addEventListener(type, ({ detail }) => note("lockouts", detail.code));
  const left = (color) => game && remainingMs(game.clock, color, client.now());
  const calls = {
    connect: () => client.connect(),
    background: () => client.enterBackground(),
    foreground: () => client.enterForeground(),
    close: () => client.close(),
    watch: () => void (unwatch = client.watch("g", keep("game"), fail)),
    unwatch: () => unwatch(),
    turns: () => void client.watchTurns(keep("turn")),
    watch_tournament: () =>
      void client.watchTournament(
        "CODE",
        (read, events) => note("tournament", { ...read, events: events.length }),
        fail,
      ),
    move: ({ move }) => client.move(game, move),
    draw: () => client.draw("g"),
    chat: ({ text, times }) => client.chat("g", text.repeat(times)),
    find_game: () => client.findGame({ time_control: "3+2" }),
    cancel_seek: () => client.cancelSeek(),
    request: ({ method, path }) => client.request(method, path),
    read() {
      const { online, token, banned } = client;
      note("state", {
        online,
        token,
        banned: !!banned,
        now: client.now(),
        white_ms: left("white"),
        black_ms: left("black"),
      });
    },
  };
  return ({ call, ...given }) =>
    calls[call](given)?.then(
      (result) => note("results", { call, game_id: result?.id }),
      ({ code, reason }) => note("results", { call, error: code, reason }),
    );
}

for (const file of readdirSync(FOLDER).filter((name) => name.endsWith(".json") && name !== "samples.json"))
  for (const transcript of read(file))
    test(transcript.about, async () => {
      const platform = new FakePlatform();
      const call = appWith(platform, transcript);
      for (const step of expanded(transcript.steps)) {
        platform.noted = {};
        if (step.call) call(step);
        await platform.play(step);
        for (const [channel, wanted] of Object.entries({ ...step.expect, failures: [] })) {
          const actual = cutTo(wanted, platform.noted[channel] ?? []);
          assert.deepEqual(
            actual,
            wanted,
            `${channel} was ${JSON.stringify(actual)} at ${JSON.stringify(step)}`,
          );
        }
      }
    });
