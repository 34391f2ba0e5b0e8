// A client for an Arbiter server, with no dependencies and no DOM. It reconnects with back-off,
// resumes each watched game from its cursor, and sends a command again until it is answered.

const PING_EVERY_MS = 5_000;
const FIRST_PINGS_EVERY_MS = 500; // the very first is slowed by the page's loading
const SILENCE_LIMIT_MS = 10_000;
const PROBE_LIMIT_MS = 3_000; // when there is reason to doubt the socket
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3_000; // under the 5 s that clocks wait after an outage
const HTTP_ATTEMPTS = 5;
const TIME_SAMPLES = 8;
const TRY_AGAIN = new Set(["unavailable", "rate_limited"]);
const BAD_TOKEN = new Set(["unauthorized", "token_expired"]);

/** A refusal. `code` is the server's stable code, or "unreachable", or "closed". */
export class ArbiterError extends Error {
  constructor(code, detail) {
    super(detail ?? code);
    this.name = "ArbiterError";
    this.code = code;
  }
}

/** The Game after one of its events. */
export function applyEvent(game, event) {
  if (event.type === "snapshot") return event.game;
  return { ...game, ...changes(game, event), seq: event.seq, cursor: event.cursor ?? game.cursor };
}

const AT_REST = {
  legal: [],
  touched: null,
  claimable: null,
  draw_offer: null,
  abort_at: null,
  claim_win_at: null,
};

function changes(game, event) {
  switch (event.type) {
    case "move": {
      const { type, game_id, uci, san, ...position } = event;
      return {
        ...position,
        moves: [...game.moves, { uci, san }],
        status: event.outcome ? "finished" : "active",
        touched: null,
      };
    }
    case "finished":
      return { ...AT_REST, status: "finished", outcome: event.outcome, clock: event.clock };
    case "settled":
      return { settled: true, rating_changes: event.rating_changes };
    case "clock":
      return { clock: event.clock, abort_at: event.abort_at, claim_win_at: event.claim_win_at };
    case "synced":
      return { clock: event.clock };
    case "touched":
      return { touched: event.square, legal: event.legal };
    case "presence":
      return { claim_win_at: event.claim_win_at };
    case "draw_offered":
      return { draw_offer: event.by };
    case "draw_declined":
      return { draw_offer: null };
    case "rematch_offered":
      return { rematch_offer: event.by };
    case "rematch_declined":
    case "rematch_lapsed":
      return { rematch_offer: null };
    case "rematch_started":
      return { rematch_offer: null, rematch_game: event.rematch_game };
    default:
      return {};
  }
}

/** What one side's clock shows at the server's time `nowMs`. After an outage `clock.at` lies ahead. */
export function remainingMs(clock, color, nowMs) {
  const spentMs = clock.running === color ? Math.max(0, nowMs - clock.at) : 0;
  return Math.max(0, clock[`${color}_ms`] - spentMs);
}

const backOffMs = (failures) =>
  Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures) * (1 - Math.random() / 2);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** Emits "online", "offline", "hello", "game_started" and "unauthorized", with the message as `detail`. */
export class Arbiter extends EventTarget {
  #url;
  #token;
  #socket = null;
  #online = false;
  #failures = 0;
  #timers = {};
  #lastRef = 0;
  #unanswered = new Map(); // ref -> {message, resolve, reject, failures}
  #watches = new Map(); // game id -> {game, listeners, catchingUp}
  #seek = null;
  #pingSentAt = null;
  #samples = [];

  constructor({ url = new URL(import.meta.url).origin, token = null } = {}) {
    super();
    this.#url = url.replace(/\/+$/, "");
    this.#token = token;
  }

  get online() {
    return this.#online;
  }

  get token() {
    return this.#token;
  }

  set token(token) {
    this.#token = token;
    if (this.#socket && this.#socket.readyState !== WebSocket.CONNECTING) this.#open();
  }

  /** The server's time in Unix milliseconds, by the quickest of the recent pings. */
  now() {
    const [best] = [...this.#samples].sort((a, b) => a.roundTripMs - b.roundTripMs);
    return Date.now() + (best?.offsetMs ?? 0);
  }

  /** Call an HTTP route, and try a few times more while the server is away. Gives JSON, or else text. */
  async request(method, path, body) {
    const headers = {};
    if (this.#token) headers.Authorization = `Bearer ${this.#token}`;
    if (body) headers["Content-Type"] = "application/json";
    if (method === "POST") headers["Idempotency-Key"] = randomKey();
    for (let attempt = 1; ; attempt++) {
      try {
        return await fetchOnce(this.#url + path, { method, headers, body: body && JSON.stringify(body) });
      } catch (error) {
        if (BAD_TOKEN.has(error.code) && headers.Authorization === `Bearer ${this.#token}`)
          this.#rejectToken(error);
        const passing = error.code === "unavailable" || error.code === "unreachable";
        if (!passing || attempt === HTTP_ATTEMPTS) throw error;
        await sleep(backOffMs(attempt));
      }
    }
  }

  /** Open the socket, or check at once that it still works: call this when the device wakes. */
  connect() {
    if (!this.#socket) this.#open();
    if (!this.#online || this.#timers.probe) return;
    this.#ping();
    this.#after("probe", PROBE_LIMIT_MS, () => this.#lost());
  }

  close() {
    this.#hangUp();
    this.#seek = null;
    this.#watches.clear();
    this.#rejectAll(new ArbiterError("closed", "The client was closed."));
  }

  /** Call `onChange(game, event)` with the whole Game, now and after each event. Returns a function that stops it. */
  watch(gameId, onChange, onError = console.error) {
    const listener = { onChange, onError };
    const watch = this.#watches.get(gameId) ?? { game: null, listeners: new Set(), catchingUp: false };
    this.#watches.set(gameId, watch);
    watch.listeners.add(listener);
    this.#catchUp(gameId, null);
    return () => {
      if (!watch.listeners.delete(listener) || watch.listeners.size || this.#watches.get(gameId) !== watch)
        return;
      this.#watches.delete(gameId);
      this.#write({ type: "unwatch", game_id: gameId });
    };
  }

  /** Send a socket command, as often as it takes. Resolves on its `ok`, and rejects with an ArbiterError. */
  send(command) {
    return new Promise((resolve, reject) => {
      const message = { ...command, ref: String(++this.#lastRef) };
      this.#unanswered.set(message.ref, { message, resolve, reject, failures: 0 });
      this.#write(message);
      const doubt = () => this.#online && this.#unanswered.has(message.ref) && this.connect();
      this.#after(`command ${message.ref}`, PROBE_LIMIT_MS, doubt);
      if (!this.#socket && !this.#timers.reconnect) this.#open();
    });
  }

  /** `ply` is the number that the move will have, so that it is played once however often it is sent. */
  move(gameId, move, ply) {
    return this.send({ type: "move", game_id: gameId, move, ply });
  }

  /** Look for an opponent, across reconnects, until "game_started" brings one or `cancelSeek` is called. */
  async seek(settings) {
    this.#withdraw(({ type }) => type === "seek" || type === "cancel_seek");
    this.#seek = settings;
    try {
      const answer = await this.send({ ...settings, type: "seek" });
      if (!answer?.game_id || this.#seek !== settings) return;
      // The match was made before this socket could hear of it.
      const game = await this.request("GET", `/v1/games/${answer.game_id}`);
      if (this.#seek === settings) this.#receive({ type: "game_started", game_id: game.id, game });
    } catch (error) {
      if (this.#seek === settings) this.#seek = null;
      throw error;
    }
  }

  cancelSeek() {
    this.#endSeek();
    return this.send({ type: "cancel_seek" });
  }

  #endSeek() {
    this.#seek = null;
    this.#withdraw(({ type }) => type === "seek");
  }

  /** Stop sending commands that a later one has made pointless. */
  #withdraw(matches) {
    for (const [ref, { message, resolve }] of this.#unanswered) {
      if (matches(message) && this.#unanswered.delete(ref)) resolve();
    }
  }

  #open() {
    this.#hangUp();
    const socket = (this.#socket = new WebSocket(`${this.#url.replace(/^http/, "ws")}/v1/ws`));
    socket.onopen = () =>
      this.#token ? socket.send(JSON.stringify({ type: "auth", token: this.#token })) : this.#resume();
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => this.#lost(code, reason);
    this.#after("silence", SILENCE_LIMIT_MS, () => this.#lost());
  }

  #hangUp() {
    Object.values(this.#timers).forEach(clearTimeout);
    this.#timers = {};
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = this.#pingSentAt = null;
    this.#online = false;
  }

  #lost(code, reason) {
    this.#hangUp();
    // 1008 means that something we sent is unwelcome, so none of it is sent again.
    if (code === 1008)
      this.#rejectAll(new ArbiterError("closed", reason || "The server closed the connection."));
    this.#after("reconnect", backOffMs(this.#failures++), () => this.#open());
    this.#emit("offline");
  }

  #resume() {
    this.#online = true;
    this.#samples.forEach((sample) => (sample.roundTripMs = Infinity)); // the device may have slept
    this.#ping();
    this.#withdraw(({ type }) => type === "watch");
    const waiting = [...this.#unanswered.values()].map(({ message }) => message);
    for (const [gameId, { game }] of this.#watches) this.#catchUp(gameId, game?.cursor);
    waiting.forEach((message) => this.#write(message));
    // A seek lapses with its socket.
    if (this.#seek && !waiting.some(({ type }) => type === "seek"))
      this.seek(this.#seek).catch(console.error);
    this.#emit("online");
  }

  #receive(message) {
    if (message.type === "pong") this.#pong(message.now);
    else if (message.type === "ok" || message.type === "error") this.#answer(message);
    else if (message.type === "hello") {
      this.#resume();
      this.#emit("hello", message);
    } else if (message.type === "game_started") {
      if (message.game.mode === "random") this.#endSeek();
      this.#emit("game_started", message);
    } else if (this.#watches.has(message.game_id)) this.#advance(message);
  }

  #answer(answer) {
    const command = this.#unanswered.get(answer.ref);
    const error = answer.type === "error" && new ArbiterError(answer.code, answer.detail);
    if (BAD_TOKEN.has(answer.code) && this.#token) return this.#rejectToken(error);
    if (!command) return this.#online ? undefined : this.#lost(); // the server could not check our token
    if (TRY_AGAIN.has(answer.code)) {
      const again = () => this.#unanswered.has(answer.ref) && this.#write(command.message);
      return this.#after(`command ${answer.ref}`, backOffMs(command.failures++), again);
    }
    this.#unanswered.delete(answer.ref);
    return error ? command.reject(error) : command.resolve(answer);
  }

  #rejectToken(error) {
    this.token = null; // carry on as a spectator, unless a listener sets a new one
    this.#emit("unauthorized", error);
  }

  #rejectAll(error) {
    this.#unanswered.forEach(({ reject }) => reject(error));
    this.#unanswered.clear();
  }

  #catchUp(gameId, since) {
    const watch = this.#watches.get(gameId);
    watch.catchingUp = true;
    this.#withdraw((message) => message.type === "watch" && message.game_id === gameId);
    this.send({ type: "watch", game_id: gameId, since: since ?? undefined }).catch((error) => {
      if (error.code === "closed" || this.#watches.get(gameId) !== watch) return;
      this.#watches.delete(gameId);
      watch.listeners.forEach(({ onError }) => onError(error));
    });
  }

  #advance(event) {
    const watch = this.#watches.get(event.game_id);
    if (event.type === "snapshot" || event.type === "synced") watch.catchingUp = false;
    if (event.type !== "snapshot") {
      if (!watch.game) return;
      const expectedSeq = watch.game.seq + (event.type === "synced" ? 0 : 1);
      if (event.seq > expectedSeq && !watch.catchingUp) this.#catchUp(event.game_id, watch.game.cursor);
      if (event.seq !== expectedSeq) return;
    }
    watch.game = applyEvent(watch.game, event);
    [...watch.listeners].forEach(({ onChange }) => onChange(watch.game, event));
  }

  #ping() {
    if (this.#pingSentAt !== null) return;
    this.#pingSentAt = Date.now();
    this.#write({ type: "ping" });
    this.#after("silence", SILENCE_LIMIT_MS, () => this.#lost());
  }

  #pong(serverMs) {
    if (this.#pingSentAt === null) return;
    const roundTripMs = Date.now() - this.#pingSentAt;
    const offsetMs = serverMs + roundTripMs / 2 - Date.now();
    // A sample that this one contradicts dates from before the device's clock was set.
    const agreeing = this.#samples.filter(
      (old) => Math.abs(old.offsetMs - offsetMs) <= roundTripMs + old.roundTripMs + 2,
    );
    this.#samples = [{ roundTripMs, offsetMs }, ...agreeing].slice(0, TIME_SAMPLES);
    this.#pingSentAt = null;
    this.#failures = 0;
    this.#stop("silence");
    this.#stop("probe");
    this.#after("ping", this.#samples.length < 3 ? FIRST_PINGS_EVERY_MS : PING_EVERY_MS, () => this.#ping());
  }

  #write(message) {
    if (this.#online && this.#socket.readyState === WebSocket.OPEN)
      this.#socket.send(JSON.stringify(message));
  }

  #after(name, delayMs, action) {
    this.#stop(name);
    this.#timers[name] = setTimeout(() => {
      this.#stop(name);
      action();
    }, delayMs);
  }

  #stop(name) {
    clearTimeout(this.#timers[name]);
    delete this.#timers[name];
  }

  #emit(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}

async function fetchOnce(url, options) {
  let response, body;
  try {
    response = await fetch(url, options);
    const text = await response.text();
    body = text && response.headers.get("Content-Type")?.includes("json") ? JSON.parse(text) : text;
  } catch {
    throw new ArbiterError("unreachable", "The server cannot be reached.");
  }
  if (response.ok) return body;
  // An answer without a code comes from a proxy in front of the server.
  const code = body.code ?? (response.status >= 502 ? "unavailable" : "unexpected_answer");
  throw new ArbiterError(code, body.detail ?? `The server answered ${response.status}.`);
}
