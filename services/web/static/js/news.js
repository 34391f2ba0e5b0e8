// Keeps open pages current. A part of a page names the topics that it shows, and is refreshed when one has news.
// Nothing here polls. When news may have been missed, a catch-up refreshes every part.
import { codeOf } from "./errors.js";

/**
 * "own games" is any change to the inbox, and "own results" a game of the player's that has been counted.
 * "games" and "tournaments" are the public lists, and the last three are the operator's.
 * @typedef {"own games" | "own results" | "blocks" | "games" | "tournaments" | "reports" | "cases" | "bans"} Topic
 */

const CATCH_UP = "catch up";
const [FIRST_RETRY_MS, SLOWEST_RETRY_MS] = [2_000, 60_000];
const bus = new EventTarget();

/** @param {Topic} topic */
export const tell = (topic) => void bus.dispatchEvent(new Event(topic));
export const catchUp = () => void bus.dispatchEvent(new Event(CATCH_UP));

/** Catches up whenever the tab wakes. */
export function startNews() {
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
}

/** Whether a failure is temporary, so that the same request may work later. @param {unknown} error */
const isTemporary = (error) =>
  ["unavailable", "unreachable", "rate_limited"].includes(
    error instanceof Object && "refusal" in error ? String(error.refusal) : codeOf(error),
  );

/**
 * Calls `refresh` at each catch-up and at news of the `topics`, one call at a time, until `signal` aborts.
 * A hidden tab waits until it wakes. Returns a function that asks for a refresh.
 * @param {Topic[]} topics @param {() => unknown} refresh @param {AbortSignal} [signal]
 */
export function follow(topics, refresh, signal) {
  let [isRunning, isStale, failures, timer] = [false, false, 0, 0];
  async function run() {
    isStale = true;
    if (isRunning) return;
    clearTimeout(timer);
    isRunning = true;
    try {
      while (isStale && !document.hidden && !signal?.aborted) {
        isStale = false;
        await refresh();
        failures = 0;
      }
    } catch (error) {
      if (!codeOf(error)) throw error;
      if (isTemporary(error)) timer = setTimeout(run, retryMs(failures++));
    } finally {
      isRunning = false;
    }
  }
  for (const topic of [...topics, CATCH_UP]) bus.addEventListener(topic, run, { signal });
  return run;
}

/** @param {number} failures */
export const retryMs = (failures) => Math.min(SLOWEST_RETRY_MS, FIRST_RETRY_MS * 1.5 ** failures);

/**
 * Calls `retry` once: at the next catch-up or, if the `error` is temporary, after a wait that grows with `failures`.
 * @param {unknown} error @param {number} failures @param {() => unknown} retry @param {AbortSignal} [signal]
 */
export function retryLater(error, failures, retry, signal) {
  const done = new AbortController();
  const once = () => {
    done.abort();
    return retry();
  };
  const run = follow([], once, signal ? AbortSignal.any([signal, done.signal]) : done.signal);
  if (isTemporary(error)) setTimeout(run, retryMs(failures));
}
