// What the unit tests share: the page's modules, a sample game, and a stand-in for the network and the clock.
import { register } from "node:module";

const WEB = new URL("../../services/web/", import.meta.url);
const resolver = `export const resolve = (name, context, next) =>
  next(name === "/arbiter.js" ? ${JSON.stringify(new URL("client/index.js", WEB))} : name, context);`;
register(`data:text/javascript,${encodeURIComponent(resolver)}`);

/** Imports a module of the page, after the hook above has told Node where to find "/arbiter.js". */
export const load = (path) => import(new URL(`static/js/${path}`, WEB));

const START_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

export const newGame = (changes) => ({
  ...{ id: "g", mode: "friend", status: "active", white: { id: "ada" }, black: { id: "bob" } },
  ...{ initial_fen: START_FEN, fen: START_FEN, turn: "white", ply: 0, moves: [], legal: ["e2e4"] },
  ...{ seq: 1, cursor: "c1", clock: null, outcome: null, chat_lines: [] },
  ...changes,
});

export const gameEvent = (type, seq, fields) => ({ type, game_id: "g", seq, cursor: `c${seq}`, ...fields });

export const snapshot = (game) => gameEvent("snapshot", game.seq, { game });

export const moveEvent = (ply, uci, fields) =>
  gameEvent("move", ply + 1, { ply, uci, turn: ply % 2 ? "black" : "white", legal: [], ...fields });

/** Lets pending promises run. */
export const settle = () => new Promise(setImmediate);

/** Stops the clock and removes the jitter from waits. Returns a function that lets time pass. */
export function fakeTime(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  t.mock.method(performance, "now", () => Date.now());
  t.mock.method(Math, "random", () => 0);
  return (ms) => {
    for (let passedMs = 0; passedMs < ms; passedMs++) t.mock.timers.tick(1);
  };
}

/** Returns a list that each new socket joins. A socket keeps what it is sent, apart from pings. */
export function fakeSockets() {
  const sockets = [];
  globalThis.WebSocket = class {
    static CONNECTING = 0;
    static OPEN = 1;
    readyState = 0;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    send(text) {
      const message = JSON.parse(text);
      if (message.type !== "ping") this.sent.push(message);
    }
    close() {
      this.readyState = 3;
    }
    open() {
      this.readyState = 1;
      this.onopen();
      return this;
    }
    receive(message) {
      this.onmessage({ data: JSON.stringify(message) });
    }
  };
  return sockets;
}

/** Answers each request with the next [status, body]. Returns the list of the requests. */
export function fakeFetch(t, ...answers) {
  const requests = [];
  t.mock.method(globalThis, "fetch", async (url, options) => {
    requests.push({ url, ...options });
    const [status, body] = answers.shift();
    const headers = new Headers({ "Content-Type": "application/json" });
    return { status, ok: status < 400, headers, text: async () => (body ? JSON.stringify(body) : "") };
  });
  return requests;
}
