import assert from "node:assert/strict";
import { test } from "node:test";
import { ServerTime } from "../../services/web/client/server-time.js";
import { fakeTime } from "./support.js";

function sampled(t) {
  fakeTime(t);
  const time = new ServerTime();
  time.addSample(5_000, 20);
  return time;
}

test("the quickest ping sets the time, with half of its round trip added", (t) => {
  const time = sampled(t);
  time.addSample(4_900, 400);
  assert.equal(time.now(), 5_010);
});

test("a slow ping wins once the device's clock has been set", (t) => {
  const time = sampled(t);
  time.addSample(65_000, 400);
  assert.equal(time.now(), 65_200);
});

test("distrusted samples serve until the next one", (t) => {
  const time = sampled(t);
  time.distrust();
  assert.equal(time.now(), 5_010);
  time.addSample(4_900, 400);
  assert.equal(time.now(), 5_100);
});
