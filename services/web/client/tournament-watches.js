// The watched tournaments. Their events say that something changed, so each is then read again, at a pace.

import { Timers, backOffMs } from "./timers.js";

// The pause between two readings grows with the field, so that all its players together ask about 200 times a second.
const PACE_MS = { least: 1_000, perPlayer: 5, most: 20_000 };
const PROMPT_SHARE = 0.2; // of that pause, for news that should not wait
const ROUTINE_CHANGES = new Set(["paired", "renamed"]);
const WORTH_ANOTHER_READING = new Set(["unavailable", "unreachable", "rate_limited", "internal_error"]);

export class TournamentWatches {
  #connection;
  #commands;
  #get;
  #watches = new Set();
  #timers = new Timers(); // by watch

  /** `get(path)` calls the server. */
  constructor(connection, commands, get) {
    this.#connection = connection;
    this.#commands = commands;
    this.#get = get;
  }

  /** `listener` has `onChange` and `onError`. Returns a function that removes it. */
  add(idOrCode, listener) {
    const watch = {
      ...listener,
      id: idOrCode,
      place: null, // {seq, cursor} of the last event
      events: [], // since the last reading began
      paceMs: PACE_MS.least,
      readAtMs: 0,
      wantedShare: null, // of the pace, after which the next reading is due
      isReading: false,
      isCatchingUp: false,
      failures: 0,
    };
    this.#watches.add(watch);
    this.#read(watch);
    return () => void this.#remove(watch);
  }

  /** On a new socket, which may be another player's. */
  resume() {
    for (const watch of this.#watches) if (watch.place) this.#subscribe(watch);
    this.readAgain();
  }

  /** All of them, or the one with this id. */
  readAgain(id) {
    for (const watch of this.#watches) if (!id || watch.id === id) this.#want(watch, PROMPT_SHARE);
  }

  clear() {
    this.#watches.clear();
    this.#timers.stopAll();
  }

  advance(event, playerId) {
    for (const watch of this.#watches) {
      if (watch.id !== event.tournament_id || !watch.place) continue;
      if (event.type !== "tournament_snapshot" && event.seq !== watch.place.seq + 1) {
        if (event.seq > watch.place.seq && !watch.isCatchingUp) this.#subscribe(watch);
        continue;
      }
      watch.place = event;
      watch.events.push(event);
      this.#want(watch, isPromptNews(event, playerId) ? PROMPT_SHARE : 1);
    }
  }

  #want(watch, share) {
    if (watch.wantedShare !== null && watch.wantedShare <= share) return;
    watch.wantedShare = share;
    if (!watch.isReading) this.#schedule(watch);
  }

  #schedule(watch) {
    const pauseMs = watch.paceMs * watch.wantedShare;
    // The jitter spreads a large field that hears the same news at the same moment.
    const jitterMs = Math.random() * (watch.paceMs - PACE_MS.least) * PROMPT_SHARE;
    const waitMs = Math.max(jitterMs, watch.readAtMs + pauseMs - performance.now());
    this.#timers.start(watch, waitMs, () => this.#read(watch));
  }

  async #read(watch) {
    Object.assign(watch, { isReading: true, wantedShare: null });
    const covered = watch.events.length;
    let tournament;
    try {
      tournament = await this.#get(`/v1/tournaments/${encodeURIComponent(watch.id)}`);
    } catch (error) {
      if (!watch.place || !WORTH_ANOTHER_READING.has(error.code)) return this.#fail(watch, error);
      if (this.#watches.has(watch))
        this.#timers.start(watch, backOffMs(watch.failures++), () => this.#read(watch));
      return;
    }
    if (!this.#watches.has(watch)) return;
    const { least, perPlayer, most } = PACE_MS;
    const paceMs = Math.min(most, Math.max(least, tournament.players * perPlayer));
    Object.assign(watch, { id: tournament.id, paceMs, readAtMs: performance.now() });
    Object.assign(watch, { isReading: false, failures: 0 });
    if (!watch.place) {
      watch.place = tournament;
      this.#subscribe(watch);
    }
    if (watch.wantedShare !== null) this.#schedule(watch);
    watch.onChange(tournament, watch.events.splice(0, covered));
  }

  #subscribe(watch) {
    const message = { type: "watch_tournament", tournament_id: watch.id, since: watch.place.cursor };
    watch.isCatchingUp = true;
    this.#commands.send(message).then(
      () => (watch.isCatchingUp = false),
      (error) => error.code === "closed" || this.#fail(watch, error),
    );
  }

  #fail(watch, error) {
    if (this.#remove(watch)) watch.onError(error);
  }

  #remove(watch) {
    if (!this.#watches.delete(watch)) return false;
    this.#timers.stop(watch);
    if (watch.place && ![...this.#watches].some(({ id }) => id === watch.id)) {
      this.#commands.withdraw((sent) => sent.type === "watch_tournament" && sent.tournament_id === watch.id);
      this.#connection.write({ type: "unwatch_tournament", tournament_id: watch.id });
    }
    return true;
  }
}

/** What concerns this player, or the tournament as a whole. */
function isPromptNews({ type, change, player, pairing }, playerId) {
  if (type === "tournament_changed") return !ROUTINE_CHANGES.has(change);
  return [player, pairing?.white, pairing?.black].some((named) => named && named.id === playerId);
}
