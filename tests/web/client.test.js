import assert from "node:assert/strict";
import { test } from "node:test";
import { Arbiter } from "../../services/web/client/index.js";
import { fakeFetch, fakeSockets, fakeTime, moveEvent, newGame, settle, snapshot } from "./support.js";

function signedIn(t) {
  const [pass, sockets] = [fakeTime(t), fakeSockets()];
  const client = new Arbiter({ url: "http://127.0.0.1", token: "secret" });
  const signIn = () => {
    const socket = sockets.at(-1).open();
    assert.deepEqual(socket.sent.splice(0), [{ type: "auth", token: "secret" }]);
    socket.receive({ type: "hello", player: { id: "ada" } });
    return socket;
  };
  const reconnect = () => {
    sockets.at(-1).onclose({ code: 1006 });
    pass(1_500);
    return signIn();
  };
  client.connect();
  return { client, socket: signIn(), sockets, pass, reconnect };
}

const refusal = (code, ref) => ({ type: "error", code, ref, detail: `Because ${code}` });

test("an unanswered move is sent again on the next socket, and an answered one is not", async (t) => {
  const { client, socket, reconnect } = signedIn(t);
  const moved = client.move("g", "e4", 1);
  const next = reconnect();
  assert.deepEqual(socket.sent, [{ type: "move", game_id: "g", move: "e4", ply: 1, ref: "1" }]);
  assert.deepEqual(next.sent, socket.sent);
  next.receive({ type: "ok", ref: "1" });
  assert.deepEqual(await moved, { type: "ok", ref: "1" });
  assert.deepEqual(reconnect().sent, []);
});

test("a command is tried again after a passing refusal, and rejected after any other", async (t) => {
  const { client, socket, pass } = signedIn(t);
  const moved = client.move("g", "e5", 1);
  socket.receive(refusal("rate_limited", "1"));
  pass(249);
  assert.equal(socket.sent.length, 1);
  pass(1);
  assert.equal(socket.sent.length, 2);
  socket.receive(refusal("illegal_move", "1"));
  await assert.rejects(moved, { code: "illegal_move", message: "Because illegal_move" });
});

test("nothing is sent again after the server closes with 1008", async (t) => {
  const { client, socket } = signedIn(t);
  const said = client.chat("g", "Hello");
  socket.onclose({ code: 1008, reason: "Too many" });
  await assert.rejects(said, { code: "closed", message: "Too many" });
});

test("the client leaves a service that says nothing for 2.5 s after a request", (t) => {
  const { client, pass } = signedIn(t);
  client.move("g", "e4", 1);
  pass(2_499);
  assert.equal(client.online, true);
  pass(1);
  assert.equal(client.online, false);
});

test("the client leaves a service that is unavailable for 1.5 s, though it answers pings", (t) => {
  const { client, socket, pass } = signedIn(t);
  socket.receive(refusal("unavailable", null));
  pass(1_499);
  socket.receive({ type: "pong", now: 0 });
  assert.equal(client.online, true);
  pass(1);
  assert.equal(client.online, false);
});

test("the wait before a reconnect doubles, up to 1.5 s", (t) => {
  const { sockets, pass } = signedIn(t);
  const waitsMs = Array.from({ length: 5 }, () => {
    const [lost, lostAtMs] = [sockets.at(-1), Date.now()];
    lost.onclose({ code: 1006 });
    while (sockets.at(-1) === lost && Date.now() < lostAtMs + 5_000) pass(1);
    return Date.now() - lostAtMs;
  });
  assert.deepEqual(waitsMs, [250, 500, 1_000, 1_500, 1_500]);
});

test("a watch drops repeats, asks once to fill a gap, and resumes from its cursor", (t) => {
  const { client, socket, reconnect } = signedIn(t);
  const plies = [];
  client.watch("g", (game) => plies.push(game.ply));
  socket.receive(snapshot(newGame()));
  for (const ply of [1, 1, 3, 4, 2, 3]) socket.receive(moveEvent(ply, "e2e4"));
  assert.deepEqual(plies, [0, 1, 2, 3]);
  const cursors = ({ sent }) => sent.map(({ since }) => since);
  assert.deepEqual(cursors(socket), [undefined, "c2"]);
  assert.deepEqual(cursors(reconnect()), ["c4"]);
});

test("a second listener starts with a snapshot, and the last to leave ends the watch", (t) => {
  const { client, socket } = signedIn(t);
  const heard = [];
  const stopFirst = client.watch("g", () => {});
  socket.receive(snapshot(newGame()));
  const stopSecond = client.watch("g", (game, { type }) => heard.push(type));
  socket.receive(moveEvent(1, "e2e4"));
  socket.receive(snapshot(newGame({ seq: 2 })));
  assert.deepEqual(heard, ["snapshot"]);
  stopFirst();
  assert.equal(socket.sent.at(-1).type, "watch");
  stopSecond();
  assert.deepEqual(socket.sent.at(-1), { type: "unwatch", game_id: "g" });
});

test("a move in a game with takebacks says which event it has seen", (t) => {
  const { client, socket } = signedIn(t);
  client.watch("g", () => {});
  socket.receive(snapshot(newGame({ takebacks: true, seq: 7 })));
  client.move("g", "e4", 1);
  assert.equal(socket.sent.at(-1).seen, 7);
});

test("a seek is renewed on each socket until its game starts", async (t) => {
  const { client, socket, reconnect } = signedIn(t);
  const sought = client.seek({ time_control: "3+2" });
  socket.receive({ type: "ok", ref: "1" });
  await sought;
  const next = reconnect();
  assert.deepEqual(next.sent, [{ type: "seek", time_control: "3+2", ref: "2" }]);
  next.receive({ type: "game_started", game: newGame({ mode: "random" }) });
  assert.deepEqual(reconnect().sent, []);
});

test("a banned player's client stays closed until it has a new token", async (t) => {
  const { client, socket, sockets, pass } = signedIn(t);
  socket.receive(refusal("banned", null));
  await assert.rejects(client.move("g", "e4", 1), { code: "banned" });
  client.connect();
  pass(5_000);
  assert.equal(sockets.length, 1);
  client.token = "another";
  assert.equal(sockets.length, 2);
});

test("a request is tried five times while the server is away, under one key", async (t) => {
  const pass = fakeTime(t);
  const requests = fakeFetch(t, ...Array(9).fill([502]));
  const asked = new Arbiter({ url: "http://127.0.0.1" }).request("POST", "/v1/rooms", {});
  const refused = assert.rejects(asked, { code: "unavailable" });
  for (let turn = 0; turn < 9; turn++) await settle().then(() => pass(3_000));
  await refused;
  const keys = requests.map(({ headers }) => headers["Idempotency-Key"]);
  assert.match(keys[0], /\d/);
  assert.deepEqual(keys, Array(5).fill(keys[0]));
});

for (const [playerId, waitMs] of Object.entries({ bob: 5_000, ada: 1_000 }))
  test(`in a field of 1,000, Ada reads news of ${playerId} after ${waitMs} ms`, async (t) => {
    const { client, socket, pass } = signedIn(t);
    const tournament = { id: "t", players: 1_000, seq: 4, cursor: "c4" };
    const requests = fakeFetch(t, [200, tournament], [200, tournament]);
    const calls = [];
    client.watchTournament("CODE", (_, events) => calls.push(events));
    await settle();
    socket.receive({ type: "ok", ref: "1" });
    const event = { type: "tournament_player", tournament_id: "t", seq: 5, player: { id: playerId } };
    socket.receive(event);
    pass(waitMs - 1);
    assert.equal(requests.length, 1);
    pass(1);
    await settle();
    assert.deepEqual(calls, [[], [event]]);
  });
