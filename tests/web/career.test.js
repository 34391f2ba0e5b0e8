import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeFetch, load } from "./support.js";

globalThis.BroadcastChannel = class {}; // A real channel would keep the process alive.
const { careerNews } = await load("career.js");

const upTo = (last) => Array.from({ length: last }, (_, index) => index + 1);
const levels = upTo(10).map((level) => ({ level, name: "A name" }));

for (const [level, unlocked, beaten, news] of [
  [8, 10, upTo(8), { words: "Levels 9 and 10 are unlocked", nextLevel: 9 }],
  [1, 4, upTo(3), { words: null, nextLevel: 2 }],
  [10, 10, upTo(10), { words: "You have beaten every level", nextLevel: null }],
])
  test(`a win at level ${level}, with ${beaten.length} beaten, says what it has led to`, async (t) => {
    fakeFetch(t, [200, { unlocked, beaten }], [200, { levels }]);
    assert.deepEqual(await careerNews(level), news);
  });
