// What the unit tests share: the page's modules, a sample game, and a stand-in for the network.
import { register } from "node:module";

const WEB = new URL("../../services/web/", import.meta.url);
const resolver = `export const resolve = (name, context, next) =>
  next(name === "/arbiter.js" ? ${JSON.stringify(new URL("arbiter.js", import.meta.url))} : name, context);`;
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
