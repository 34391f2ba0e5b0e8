// The admin key, and the requests that carry it. The key is kept for this tab only.
import { Arbiter } from "/arbiter.js";
import { Mistake } from "../errors.js";
import { withQuery } from "../lists.js";
import { thisTab } from "../storage.js";

const PATIENCE_MS = 20_000; // a ban may wait 15 s for the player's games to be resigned
const NO_ANSWER = "The server did not answer.";

const client = new Arbiter({ token: thisTab.recall("admin-key") });

/** Emits "change" on signing in or out. `endedBecause` explains a sign-out that the server forced. */
export const access = Object.assign(new EventTarget(), { endedBecause: null });

export const isSignedIn = () => Boolean(client.token);

function useKey(key, endedBecause = null) {
  thisTab.remember("admin-key", key);
  client.token = key;
  access.endedBecause = endedBecause;
  access.dispatchEvent(new Event("change"));
}

/** Resolves if the key is right. With a null key, the refusal tells whether the server has an admin API. */
export const tryKey = (token) => new Arbiter({ token }).request("GET", "/v1/admin/live");

export async function signIn(key) {
  await tryKey(key);
  useKey(key);
}

export const signOut = (because) => useKey(null, because);

client.addEventListener("unauthorized", () => signOut("The server no longer takes that key."));

/** A refusal in the server's own words, which an operator can act on. `refusal` is the server's code. */
class Refused extends Mistake {
  constructor({ code, message }) {
    super(code === "unreachable" || code === "closed" ? NO_ANSWER : message.replaceAll("`", ""));
    this.refusal = code;
  }
}

export async function request(method, path, body, patienceMs = PATIENCE_MS) {
  try {
    return await client.request(method, path, body, { signal: AbortSignal.timeout(patienceMs) });
  } catch (error) {
    throw error.code ? new Refused(error) : error;
  }
}

export const read = (path, query = {}) => request("GET", withQuery(`/v1/admin/${path}`, query));

export const banOf = async (player) => (await read("bans", { player })).bans[0];

/** Turns a `not_found` refusal into null, in a promise's `catch`. */
export function nullIfMissing(error) {
  if (error.refusal !== "not_found") throw error;
  return null;
}

/** Runs `task` over and over until `signal` aborts, and waits `ms` before each run. */
export function repeat(ms, signal, task) {
  setTimeout(async () => {
    if (signal.aborted) return;
    await task();
    repeat(ms, signal, task);
  }, ms);
}
