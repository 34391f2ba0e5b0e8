// Follows the event feed for as long as the admin is signed in, and turns its events into news.
import { follow, tell } from "../news.js";
import { WAIT_S, request } from "./api.js";
/** @import { FeedPage } from "api" */

export const MOST_EVENTS = 100;
const PAUSE_MS = 2_000;
const TOPICS = /** @type {const} */ ([
  ["report.", "reports"],
  ["case.", "cases"],
  ["ban.", "bans"],
]);

/** Emits "events", with the new ones as its detail, and "failed" with an error. */
export const feed = new EventTarget();

/** @param {AbortSignal} signal */
export function followFeed(signal) {
  let [after, timer] = ["latest", 0];
  async function read() {
    clearTimeout(timer);
    try {
      const query = { after, limit: MOST_EVENTS, wait: after === "latest" ? 0 : WAIT_S };
      /** @type {FeedPage} */
      const { events, next } = await request("GET events", { query, signal });
      // A feed that runs faster than this page reads it is skipped to its end, and any list may have changed.
      const hasSkipped = after === "latest";
      after = events.length === MOST_EVENTS ? "latest" : next;
      for (const [prefix, topic] of TOPICS)
        if (hasSkipped || events.some(({ type }) => type.startsWith(prefix))) tell(topic);
      feed.dispatchEvent(new CustomEvent("events", { detail: events }));
      timer = setTimeout(readOn, PAUSE_MS);
    } catch (error) {
      if (signal.aborted) return;
      after = "latest";
      feed.dispatchEvent(new CustomEvent("failed", { detail: error }));
      throw error;
    }
  }
  const readOn = follow([], read, signal);
  readOn();
}
