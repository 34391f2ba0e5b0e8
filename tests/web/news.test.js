import assert from "node:assert/strict";
import { test } from "node:test";
import { load, settle } from "./support.js";

globalThis.document = { hidden: false };
const { freeArea } = await load("free-area.js");
const { catchUp, follow, tell } = await load("news.js");

test("news during a refresh causes one more, and a hidden tab waits for its catch-up", async () => {
  const done = new AbortController();
  let refreshes = 0;
  follow(["games"], async () => void refreshes++, done.signal);
  ["games", "games", "games", "tournaments"].forEach(tell);
  await settle();
  assert.equal(refreshes, 2);
  globalThis.document.hidden = true;
  tell("games");
  assert.equal(refreshes, 2);
  globalThis.document.hidden = false;
  catchUp();
  await settle();
  done.abort();
  catchUp();
  assert.equal(refreshes, 3);
});

test("a notice gets the roomiest box that is free, or none", () => {
  const board = { left: 0, top: 0, right: 360, bottom: 360 };
  const clock = { left: 540, top: 0, right: 640, bottom: 50 };
  assert.deepEqual(freeArea(640, 360, [board, clock]), { left: 360, top: 50, right: 640, bottom: 360 });
  assert.equal(freeArea(360, 380, [board]), null);
});
