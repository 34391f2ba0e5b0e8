// The watched tournaments. Their events say that something changed, so each is then read again, at a pace.

import { ArbiterError } from "./errors.js";
import { Timers, backOffMs } from "./timers.js";
/** @import { Tournament, TournamentEvent } from "api" */
/** @import { Commands } from "./commands.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @typedef {object} TournamentWatch
 * @property {(tournament: Tournament, events: TournamentEvent[]) => void} onChange
 * @property {(error: ArbiterError) => void} onError
 * @property {string} id Until the first reading, this may be the tournament's code.
 * @property {{ seq: number, cursor: string } | null} place How far the tournament's log has been followed.
 * @property {TournamentEvent[]} events The events that `onChange` has not had yet.
 * @property {string} stage What `stageOf` said of the last reading.
 * @property {number} paceMs
 * @property {number} readAtMs
 * @property {number | null} wantedShare The fraction of `paceMs` after which the next reading is due.
 * @property {boolean} isReading
 * @property {boolean} isCatchingUp
 * @property {number} failures
 */

// The pause between two readings grows with the field, so that all of a tournament's players together ask
// about 200 times a second.
const PACE_MS = { least: 1_000, perPlayer: 5, most: 20_000 };
// Urgent news waits only this share of the pause.
const PROMPT_SHARE = 0.2;
const ROUTINE_CHANGES = new Set(["paired", "renamed"]);
const WORTH_ANOTHER_READING = new Set(["unavailable", "unreachable", "rate_limited", "internal_error"]);

export class TournamentWatches {
  #connection;
  #commands;
  #get;
  /** @type {Set<TournamentWatch>} */
  #watches = new Set();
  #timers = new Timers(); // The key of a watch's timer is the watch itself.

  /**
   * @param {Connection} connection @param {Commands} commands
   * @param {(path: string) => Promise<Tournament>} get
   */
  constructor(connection, commands, get) {
    this.#connection = connection;
    this.#commands = commands;
    this.#get = get;
  }

  /**
   * Returns a function that removes the listener.
   * @param {string} idOrCode @param {Pick<TournamentWatch, "onChange" | "onError">} listener
   */
  add(idOrCode, listener) {
    /** @type {TournamentWatch} */
    const watch = {
      ...listener,
      id: idOrCode,
      place: null,
      events: [],
      stage: "",
      paceMs: PACE_MS.least,
      readAtMs: 0,
      wantedShare: null,
      isReading: false,
      isCatchingUp: false,
      failures: 0,
    };
    this.#watches.add(watch);
    this.#read(watch);
    return () => void this.#remove(watch);
  }

  /** Watches and reads every tournament again, since a new socket may be another player's. */
  resume() {
    for (const watch of this.#watches) if (watch.place) this.#subscribe(watch);
    this.readAgain();
  }

  /** Reads a tournament again soon. Without an `id`, it reads all that are watched. @param {string} [id] */
  readAgain(id) {
    for (const watch of this.#watches) if (!id || watch.id === id) this.#want(watch, PROMPT_SHARE);
  }

  clear() {
    this.#watches.clear();
    this.#timers.stopAll();
  }

  /** @param {TournamentEvent} event @param {string | null} playerId */
  advance(event, playerId) {
    for (const watch of this.#watches) {
      if (watch.id !== event.tournament_id || !watch.place) continue;
      if (event.type !== "tournament_snapshot" && event.seq !== watch.place.seq + 1) {
        if (event.seq > watch.place.seq && !watch.isCatchingUp) this.#subscribe(watch);
        continue;
      }
      watch.place = event;
      watch.events.push(event);
      const isPrompt =
        event.type === "tournament_snapshot"
          ? stageOf(event.tournament) !== watch.stage
          : isPromptNews(event, playerId);
      this.#want(watch, isPrompt ? PROMPT_SHARE : 1);
    }
  }

  /** @param {TournamentWatch} watch @param {number} share */
  #want(watch, share) {
    if (watch.wantedShare !== null && watch.wantedShare <= share) return;
    watch.wantedShare = share;
    if (!watch.isReading) this.#schedule(watch, share);
  }

  /** @param {TournamentWatch} watch @param {number} share */
  #schedule(watch, share) {
    const pauseMs = watch.paceMs * share;
    // The jitter spreads a large field that hears the same news at the same moment.
    const jitterMs = Math.random() * (watch.paceMs - PACE_MS.least) * PROMPT_SHARE;
    const waitMs = Math.max(jitterMs, watch.readAtMs + pauseMs - performance.now());
    this.#timers.start(watch, waitMs, () => this.#read(watch));
  }

  /** @param {TournamentWatch} watch */
  async #read(watch) {
    Object.assign(watch, { isReading: true, wantedShare: null });
    const covered = watch.events.length;
    let tournament;
    try {
      tournament = await this.#get(`/v1/tournaments/${encodeURIComponent(watch.id)}`);
    } catch (error) {
      if (!(error instanceof ArbiterError)) throw error;
      if (!watch.place || !WORTH_ANOTHER_READING.has(error.code)) return this.#fail(watch, error);
      if (this.#watches.has(watch))
        this.#timers.start(watch, backOffMs(watch.failures++), () => this.#read(watch));
      return;
    }
    if (!this.#watches.has(watch)) return;
    const { least, perPlayer, most } = PACE_MS;
    const paceMs = Math.min(most, Math.max(least, tournament.players * perPlayer));
    Object.assign(watch, { id: tournament.id, paceMs, readAtMs: performance.now() });
    Object.assign(watch, { isReading: false, failures: 0, stage: stageOf(tournament) });
    if (!watch.place) {
      watch.place = tournament;
      this.#subscribe(watch);
    }
    if (watch.wantedShare !== null) this.#schedule(watch, watch.wantedShare);
    watch.onChange(tournament, watch.events.splice(0, covered));
  }

  /** @param {TournamentWatch} watch */
  #subscribe(watch) {
    watch.isCatchingUp = true;
    this.#commands
      .send({ type: "watch_tournament", tournament_id: watch.id, since: watch.place?.cursor })
      .then(
        () => (watch.isCatchingUp = false),
        (error) => error.code === "closed" || this.#fail(watch, error),
      );
  }

  /** @param {TournamentWatch} watch @param {ArbiterError} error */
  #fail(watch, error) {
    if (this.#remove(watch)) watch.onError(error);
  }

  /** @param {TournamentWatch} watch */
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

/**
 * A crowd gets snapshots in place of events. A change in these parts of one is prompt news.
 * @param {Tournament} tournament
 */
const stageOf = ({ status, system, phase, round, me }) =>
  JSON.stringify([status, system === "arena" || [phase, round], me]);

/**
 * Whether an event concerns this player, or the tournament as a whole.
 * @param {TournamentEvent} event @param {string | null} playerId
 */
function isPromptNews(event, playerId) {
  if (event.type === "tournament_changed") return !ROUTINE_CHANGES.has(event.change);
  const { white, black } = "pairing" in event ? event.pairing : {};
  return ["player" in event && event.player, white, black].some((named) => named && named.id === playerId);
}
