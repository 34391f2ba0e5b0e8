// A network, a clock and an app's callback for tokens, all of which a transcript's steps drive.

const SERVER_START_MS = 1_800_000_000_000;
const RENEWAL_FAILS = new Error("The transcript lets this renewal fail.");

export class FakePlatform {
  /** What the client has done during the present step, by channel. */
  noted = {};
  #nowMs = 0;
  #draws = 0;
  #timers = new Set();
  #listener;
  #sent = [];
  #keys = [];
  #requests = [];
  #renewal;
  #answersPings = true;
  #isPinged = false;

  note(channel, what) {
    (this.noted[channel] ??= []).push(what);
  }

  renewToken = () => {
    this.note("renewals", {});
    return new Promise((resolve, reject) => (this.#renewal = { resolve, reject }));
  };

  parts = {
    nowMs: () => this.#nowMs,
    // Each draw is new, and too small to shorten a wait.
    random: () => ++this.#draws / 2 ** 30,
    reportError: (error) =>
      error === RENEWAL_FAILS || error.name === "ArbiterError" || this.note("failures", error.stack),
    startTimer: (delayMs, action) => {
      const timer = { dueMs: this.#nowMs + Math.round(delayMs), action };
      this.#timers.add(timer);
      return () => this.#timers.delete(timer);
    },
    openSocket: (url, listener) => {
      this.note("sockets", `open ${url}`);
      this.#listener = listener;
      return { send: (text) => this.#hear(JSON.parse(text)), close: () => this.note("sockets", "close") };
    },
    sendRequest: ({ method, url, headers: { Authorization, "Idempotency-Key": key } }) => {
      if (key && !this.#keys.includes(key)) this.#keys.push(key);
      this.note("requests", {
        method,
        url,
        token: Authorization?.slice(7),
        key: this.#keys.indexOf(key) + 1,
      });
      return new Promise((resolve, reject) => this.#requests.push({ resolve, reject }));
    },
  };

  async play({ socket, receive, respond, renew, pongs, wait_ms = 0 }) {
    this.#answersPings = pongs ?? this.#answersPings;
    if (socket) this.#listener[socket === "opens" ? "onOpen" : "onClose"]();
    if (receive) {
      const ref = this.#sent.findLast(({ type }) => type === receive.ref)?.ref ?? receive.ref;
      this.#listener.onText(JSON.stringify({ ...receive, ref }));
    }
    if (respond?.status === 0) this.#requests.shift().reject(new Error("No answer"));
    else if (respond)
      this.#requests
        .shift()
        .resolve({ ...respond, isJson: !!respond.body, text: JSON.stringify(respond.body) });
    if (renew === false) this.#renewal.reject(RENEWAL_FAILS);
    else if (renew !== undefined) this.#renewal.resolve(renew);
    await this.#pass(wait_ms);
  }

  async #pass(ms) {
    const endMs = this.#nowMs + ms;
    for (;;) {
      await new Promise(setImmediate);
      const [timer] = [...this.#timers]
        .filter(({ dueMs }) => dueMs <= endMs)
        .sort((a, b) => a.dueMs - b.dueMs);
      if (this.#isPinged) {
        this.#isPinged = false;
        this.#listener.onText(JSON.stringify({ type: "pong", now: SERVER_START_MS + this.#nowMs }));
      } else if (timer) {
        this.#timers.delete(timer);
        this.#nowMs = timer.dueMs;
        timer.action();
      } else break;
    }
    this.#nowMs = endMs;
  }

  #hear(message) {
    if (message.type === "ping") {
      this.#isPinged = this.#answersPings;
      return this.note("pings", message);
    }
    this.note("sent", { ...message, is_copy: this.#sent.some(({ ref }) => ref && ref === message.ref) });
    this.#sent.push(message);
  }
}
