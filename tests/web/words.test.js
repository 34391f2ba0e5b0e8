import assert from "node:assert/strict";
import { test } from "node:test";
import * as words from "../../services/web/static/js/words.js";

test("a clock rounds down, and shows tenths under ten seconds", () => {
  const times = [0, 9_999, 10_000, 59_999, 600_000, 3_599_999, 3_600_000, 86_399_999, 183_600_000];
  const texts = ["0:00.0", "0:09.9", "0:10", "0:59", "10:00", "59:59", "1:00:00", "23:59:59", "2d 3h"];
  assert.deepEqual(times.map(words.clockText), texts);
});
