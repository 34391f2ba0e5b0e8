// The server's live figures over the last minutes. They are gathered whichever view is open.
import { catchUp } from "../news.js";
import { thisTab } from "../storage.js";
import { isNotFound, repeat, request, signOut } from "./api.js";
import { followFeed } from "./feed.js";
/** @import { LiveFigures } from "api" */

/** @typedef {"games" | "movesPerS" | "meanMs" | "p99Ms" | "seekers" | "due" | "waitMs"} Figure */
/** @typedef {{ at: number } & Partial<Record<Figure, number>>} Sample The figures known at the time `at`. */
/** @typedef {{ samples: Sample[], queues: LiveFigures["queues"] | null, isAway: boolean }} Readings */

const EVERY_MS = 2_000;
const PATIENCE_MS = 3_000;
export const KEPT_MS = 600_000;
/** A longer gap between two samples means that a sample was missed, as in a reload or the device's sleep. */
export const GAP_MS = 2 * EVERY_MS;

/** @type {Readings} */
const NO_READINGS = { samples: [], queues: null, isAway: false };

/** Emits "change" at each sample, and "away" when the server stops answering. */
export const live = Object.assign(new EventTarget(), NO_READINGS);

let sampling = new AbortController();

export function startSampling() {
  const { signal } = (sampling = new AbortController());
  live.samples = JSON.parse(thisTab.recall("admin-samples") ?? "[]");
  const keep = () => thisTab.remember("admin-samples", JSON.stringify(live.samples));
  addEventListener("pagehide", keep, { signal });
  followFeed(signal);
  takeSample(signal).then(() => repeat(EVERY_MS, signal, () => takeSample(signal)));
}

export function stopSampling() {
  sampling.abort();
  thisTab.remember("admin-samples", null);
  update(NO_READINGS);
}

/** @param {Readings} values */
function update(values) {
  Object.assign(live, values).dispatchEvent(new Event("change"));
}

/** @param {AbortSignal} signal */
async function takeSample(signal) {
  /** @type {LiveFigures | null} */
  let answer = null;
  try {
    answer = await request("GET live", { patienceMs: PATIENCE_MS });
  } catch (error) {
    if (isNotFound(error) && !signal.aborted)
      return signOut("The server was restarted without an admin key.");
  }
  if (signal.aborted) return;
  const [at, isAway] = [Date.now(), !answer];
  if (isAway && !live.isAway) live.dispatchEvent(new Event("away"));
  if (!isAway && live.isAway) catchUp();
  const earlier = live.samples.filter((sample) => at - KEPT_MS <= sample.at && sample.at < at);
  const sample = { at, ...(answer && figuresIn(answer)) };
  update({ samples: [...earlier, sample], queues: answer?.complete ? answer.queues : null, isAway });
}

/** @param {LiveFigures} figures */
export function figuresIn({ live_games, seekers, moves_per_s, move_delay, queues, complete }) {
  const moves = { movesPerS: moves_per_s, meanMs: move_delay?.mean_ms, p99Ms: move_delay?.p99_ms };
  // Counts that leave out a shard would show a fall that did not happen.
  if (!complete) return moves;
  const all = Object.values(queues);
  return {
    ...moves,
    games: live_games,
    seekers,
    due: all.reduce((sum, queue) => sum + queue.due, 0),
    waitMs: Math.max(...all.map((queue) => queue.oldest_wait_ms)),
  };
}
