import assert from "node:assert/strict";
import { test } from "node:test";
import { fakeFetch, load } from "./support.js";

test("a visitor whose app token and guest token are both refused becomes a new guest", async (t) => {
  globalThis.BroadcastChannel = class {}; // A real channel would keep the process alive.
  const { remember, thisTab } = await load("storage.js");
  remember("token", "guest");
  thisTab.remember("app-token", "app");
  const { ensurePlayer, guestToken } = await load("session.js");
  const refused = [401, { code: "unauthorized" }];
  const requests = fakeFetch(t, refused, refused, [201, { player: { id: "ada" }, token: "new" }]);
  assert.deepEqual(await ensurePlayer(), { id: "ada" });
  assert.deepEqual(
    requests.map(({ headers }) => headers.Authorization),
    ["Bearer app", "Bearer guest", undefined],
  );
  assert.equal(guestToken(), "new");
});
