// The admin's or a moderator's key, and the requests that carry it. The key is kept for this tab only.
import { Arbiter, ArbiterError } from "/arbiter.js";
import { Mistake } from "../errors.js";
import { thisTab } from "../storage.js";
/** @import { AdminPlayer, BansPage, KeyHolder } from "api" */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */
/**
 * `ids` fill the route's braces, in order.
 * @typedef {{ ids?: (string | number)[], query?: Query, body?: unknown, patienceMs?: number, signal?: AbortSignal }} Options
 */

const PATIENCE_MS = 20_000; // a ban may wait 15 s for the player's games to be resigned
const LIST_PATIENCE_MS = 120_000; // a list may hold 1,000 players
export const DOWNLOAD_PATIENCE_MS = 600_000;
export const WAIT_S = 25; // for a long poll
const KEY_REFUSED = "The server no longer takes that key.";
const NO_ANSWER = "The server did not answer.";

const client = new Arbiter({ token: thisTab.recall("admin-key") });

/** Emits "change" on signing in or out. `endedBecause` explains a sign-out that the server forced. */
export const access = Object.assign(new EventTarget(), { endedBecause: /** @type {string | null} */ (null) });

export const isSignedIn = () => Boolean(client.token);

/** Returns the name of the moderator who is signed in, or null. */
export const moderatorName = () => thisTab.recall("moderator");

export const isAdmin = () => isSignedIn() && moderatorName() === null;

/** @param {string | null} key @param {string | null} moderator @param {string | null} [endedBecause] */
function useKey(key, moderator, endedBecause = null) {
  thisTab.remember("admin-key", key);
  thisTab.remember("moderator", moderator);
  client.token = key;
  access.endedBecause = endedBecause;
  access.dispatchEvent(new Event("change"));
}

/**
 * Says whose key it is. With a null key, the refusal tells whether the server has an admin API.
 * @param {string | null} token @returns {Promise<KeyHolder>}
 */
export const tryKey = (token) => new Arbiter({ token }).request(...addressOf("GET me", []));

/** @param {string} key */
export async function signIn(key) {
  useKey(key, (await tryKey(key)).moderator);
}

/** @param {string} [because] */
export const signOut = (because) => useKey(null, null, because);

client.addEventListener("unauthorized", () => signOut(KEY_REFUSED));

/** A refusal in the server's own words, which an operator can act on. `refusal` is the server's code. */
class Refused extends Mistake {
  /** @param {ArbiterError} error */
  constructor({ code, message }) {
    super(code === "unreachable" || code === "closed" ? NO_ANSWER : message.replaceAll("`", ""));
    this.refusal = code;
  }
}

/**
 * Calls a `route` such as "PUT bans/{id}", whose path is under /v1/admin unless it begins with a slash.
 * Write each route out whole, since a test compares them with those of the server.
 * @template [Answer=unknown] @param {string} route @param {Options} [options] @returns {Promise<Answer>}
 */
export async function request(route, { ids = [], query, body, patienceMs = PATIENCE_MS, signal } = {}) {
  const limits = [
    AbortSignal.timeout(patienceMs + 1000 * Number(query?.wait ?? 0)),
    ...(signal ? [signal] : []),
  ];
  try {
    return await client.request(...addressOf(route, ids), body, { query, signal: AbortSignal.any(limits) });
  } catch (error) {
    throw error instanceof ArbiterError ? new Refused(error) : error;
  }
}

/** @param {string} route @param {(string | number)[]} ids @returns {[method: string, path: string]} */
function addressOf(route, [...ids]) {
  const [method, pattern] = route.split(" ");
  const path = pattern.replace(/{\w+}/g, () => encodeURIComponent(ids.shift() ?? ""));
  return [method, path.startsWith("/") ? path : `/v1/admin/${path}`];
}

/**
 * The client sends only text, and decoding a file here would spoil one that is not in UTF-8. So this sends
 * the bytes by itself, and the server reads UTF-16 too, and names a row in any other encoding.
 * @template [Answer=unknown] @param {string} route @param {ArrayBuffer} bytes @returns {Promise<Answer>}
 */
export async function postCsv(route, bytes) {
  const [method, path] = addressOf(route, []);
  let response, answer;
  try {
    response = await fetch(path, {
      method,
      headers: { Authorization: `Bearer ${client.token}`, "Content-Type": "text/csv" },
      body: bytes,
      signal: AbortSignal.timeout(LIST_PATIENCE_MS),
    });
    answer = await response.json();
  } catch {
    throw new Mistake(`${NO_ANSWER} It is safe to send the file again.`);
  }
  if (response.ok) return answer;
  if (response.status === 401) signOut(KEY_REFUSED);
  throw new Refused(new ArbiterError(answer.code, answer.detail));
}

/** Returns the ban that stands against a player, if any. @param {string} player */
export async function banOf(player) {
  /** @type {BansPage} */
  const { bans } = await request("GET bans", { query: { player } });
  return bans.at(0);
}

/** @param {unknown} error */
export const isNotFound = (error) => error instanceof Refused && error.refusal === "not_found";

/**
 * Calls a route as `request` does, but returns null where the server has no such thing.
 * @template [Answer=unknown] @param {string} route @param {string} id @returns {Promise<Answer | null>}
 */
export async function readIfAny(route, id) {
  try {
    return await request(route, { ids: [id] });
  } catch (error) {
    if (isNotFound(error)) return null;
    throw error;
  }
}

/** @param {string} id @returns {Promise<AdminPlayer | null>} */
export const readPlayer = (id) => readIfAny("GET players/{id}", id);

/**
 * Runs `task` over and over until `signal` aborts, and waits `ms` before each run.
 * @param {number} ms @param {AbortSignal} signal @param {() => Promise<void>} task
 */
export function repeat(ms, signal, task) {
  setTimeout(async () => {
    if (signal.aborted) return;
    await task();
    repeat(ms, signal, task);
  }, ms);
}
