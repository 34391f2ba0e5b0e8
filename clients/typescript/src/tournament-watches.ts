// The watched tournaments. Their events say that something changed, so each is then read again, at a pace.

import type { Commands } from "./commands.js";
import type { Connection } from "./connection.js";
import { ArbiterError } from "./errors.js";
import type { ClientMessage, Tournament, TournamentEvent } from "./generated/types.js";
import type { Platform } from "./platform.js";
import { Timers, backOffMs } from "./timers.js";

export interface TournamentListener {
  onChange(tournament: Tournament, events: TournamentEvent[]): void;
  /** The watch has ended. */
  onError(error: ArbiterError): void;
}

interface TournamentWatch {
  listener: TournamentListener;
  /** Until the first reading, this may be the tournament's code. */
  id: string;
  /** How far the tournament's log has been followed. */
  place?: { seq: number; cursor: string };
  /** The events that the listener has not had yet. */
  events: TournamentEvent[];
  /** What `stageOf` said of the last reading. */
  stage?: string;
  paceMs: number;
  readAtMs: number;
  /** The fraction of `paceMs` after which the next reading is due. */
  wantedShare?: number;
  isReading?: boolean;
  failures: number;
}

// The pause between two readings grows with the field, so that all of a tournament's players together ask
// about 200 times a second.
const PACE_MS = { least: 1_000, perPlayer: 5, most: 20_000 };
// Urgent news waits only this share of the pause.
const PROMPT_SHARE = 0.2;
const ROUTINE_CHANGES = new Set(["paired", "renamed", "teams", "organisers"]);
const WORTH_ANOTHER_READING = new Set(["unavailable", "unreachable", "rate_limited", "internal_error"]);

const isSubscriptionTo = (id: string) => (message: ClientMessage) =>
  message.type === "watch_tournament" && message.tournament_id === id;

export class TournamentWatches {
  #connection: Connection;
  #commands: Commands;
  #platform: Platform;
  #get: (idOrCode: string) => Promise<Tournament>;
  #watches = new Set<TournamentWatch>();
  #timers: Timers; // The name of a watch's timer is the watch itself.

  constructor(
    connection: Connection,
    commands: Commands,
    platform: Platform,
    get: (idOrCode: string) => Promise<Tournament>,
  ) {
    this.#connection = connection;
    this.#commands = commands;
    this.#platform = platform;
    this.#get = get;
    this.#timers = new Timers(platform);
  }

  /** Returns a function that removes the listener. */
  add(idOrCode: string, listener: TournamentListener) {
    const watch = { listener, id: idOrCode, events: [], paceMs: PACE_MS.least, readAtMs: 0, failures: 0 };
    this.#watches.add(watch);
    this.#read(watch);
    return () => void this.#remove(watch);
  }

  /** Watches and reads every tournament again, since a new socket may be another player's. */
  resume() {
    for (const watch of this.#watches) if (watch.place) this.#subscribe(watch);
    this.readAgain();
  }

  /** Reads a tournament again soon. Without an `id`, it reads all that are watched. */
  readAgain(id?: string) {
    for (const watch of this.#watches) if (!id || watch.id === id) this.#want(watch, PROMPT_SHARE);
  }

  failAll(error: ArbiterError) {
    for (const watch of [...this.#watches]) this.#fail(watch, error);
  }

  advance(event: TournamentEvent, playerId: string | null) {
    for (const watch of this.#watches) {
      if (watch.id !== event.tournament_id || !watch.place) continue;
      if (event.type !== "tournament_snapshot" && event.seq !== watch.place.seq + 1) {
        const isGap = event.seq > watch.place.seq;
        if (isGap && !this.#commands.waiting.some(isSubscriptionTo(watch.id))) this.#subscribe(watch);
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

  #want(watch: TournamentWatch, share: number) {
    if (watch.wantedShare !== undefined && watch.wantedShare <= share) return;
    watch.wantedShare = share;
    if (!watch.isReading) this.#schedule(watch, share);
  }

  #schedule(watch: TournamentWatch, share: number) {
    // The jitter spreads a large field that hears the same news at the same moment.
    const jitterMs = this.#platform.random() * (watch.paceMs - PACE_MS.least) * PROMPT_SHARE;
    const waitMs = Math.max(jitterMs, watch.readAtMs + watch.paceMs * share - this.#platform.nowMs());
    this.#timers.start(watch, waitMs, () => this.#read(watch));
  }

  async #read(watch: TournamentWatch) {
    Object.assign(watch, { isReading: true, wantedShare: undefined });
    const covered = watch.events.length;
    let tournament;
    try {
      tournament = await this.#get(watch.id);
    } catch (error) {
      if (error instanceof ArbiterError && !(watch.place && WORTH_ANOTHER_READING.has(error.code)))
        this.#fail(watch, error);
      else if (this.#watches.has(watch))
        this.#timers.start(watch, backOffMs(this.#platform, watch.failures++), () => this.#read(watch));
      return;
    }
    if (!this.#watches.has(watch)) return;
    const { least, perPlayer, most } = PACE_MS;
    const paceMs = Math.min(most, Math.max(least, tournament.players * perPlayer));
    Object.assign(watch, { id: tournament.id, paceMs, readAtMs: this.#platform.nowMs() });
    Object.assign(watch, { isReading: false, failures: 0, stage: stageOf(tournament) });
    if (!watch.place) {
      watch.place = tournament;
      this.#subscribe(watch);
    }
    if (watch.wantedShare !== undefined) this.#schedule(watch, watch.wantedShare);
    watch.listener.onChange(tournament, watch.events.splice(0, covered));
  }

  #subscribe(watch: TournamentWatch) {
    const since = watch.place?.cursor;
    this.#commands.send({ type: "watch_tournament", tournament_id: watch.id, since }, (result) => {
      if (result instanceof ArbiterError) this.#fail(watch, result);
    });
  }

  #fail(watch: TournamentWatch, error: ArbiterError) {
    if (this.#remove(watch)) watch.listener.onError(error);
  }

  #remove(watch: TournamentWatch) {
    if (!this.#watches.delete(watch)) return false;
    this.#timers.stop(watch);
    if (watch.place && ![...this.#watches].some(({ id }) => id === watch.id)) {
      this.#commands.withdraw(isSubscriptionTo(watch.id));
      this.#connection.write({ type: "unwatch_tournament", tournament_id: watch.id });
    }
    return true;
  }
}

/** A large field gets snapshots in place of events. If these parts differ, the tournament is soon read again. */
const stageOf = ({ status, system, phase, round, me }: Tournament) =>
  JSON.stringify([status, system === "arena" || [phase, round], me]);

/** Whether an event concerns this player, or the tournament as a whole. */
function isPromptNews(event: TournamentEvent, playerId: string | null) {
  if (event.type === "tournament_changed") return !ROUTINE_CHANGES.has(event.change);
  const { white, black } = "pairing" in event ? event.pairing : {};
  return ["player" in event && event.player, white, black].some((named) => named && named.id === playerId);
}
