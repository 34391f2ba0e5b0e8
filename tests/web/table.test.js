import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEvent } from "../../services/web/arbiter.js";
import { load, moveEvent, newGame, settle, snapshot } from "./support.js";

const { Table } = await load("game/table.js");

function seated(playerId, changes, answer = () => Promise.resolve()) {
  const [sent, errors] = [[], []];
  const move = (gameId, uci, ply) => {
    sent.push([uci, ply]);
    return answer();
  };
  const table = new Table({ now: () => 0, move }, { onChange() {}, onError: (error) => errors.push(error) });
  table.playerId = playerId;
  const receive = (event) => table.update(applyEvent(table.game, event), event);
  table.update(newGame(changes), snapshot(newGame(changes)));
  return { table, receive, sent, errors };
}

test("a move shows at once, and goes back if the server refuses it", async () => {
  const { table, errors } = seated("ada", {}, () => Promise.reject("refused"));
  table.move("e2e4");
  assert.equal(table.scene().pieces.get("e4"), "P");
  await settle();
  assert.deepEqual([table.scene().pieces.get("e2"), table.myTurn, errors], ["P", true, ["refused"]]);
});

test("a premove is played when the turn comes, unless it is illegal by then", () => {
  for (const [legal, played] of [
    [["e7e5"], [["e7e5", 2]]],
    [["d7d5"], []],
  ]) {
    const { table, receive, sent } = seated("bob");
    table.move("e7e5");
    assert.deepEqual([sent, table.scene().marks.premove], [[], ["e7", "e5"]]);
    receive(moveEvent(1, "e2e4", { legal }));
    assert.deepEqual([sent, table.scene().marks.premove], [played, []]);
  }
});

test("a takeback drops the premove", () => {
  const { table, receive, sent } = seated("ada");
  receive(moveEvent(1, "d2d4"));
  table.move("e2e4");
  receive(snapshot(newGame({ seq: 3 })));
  assert.deepEqual([sent, table.scene().pieces.get("d2")], [[], "P"]);
});

test("a spectator can pick up no piece, and nor can a waiting player under touch-move", () => {
  assert.equal(seated("bob").table.scene().mover, "black");
  assert.equal(seated(null).table.scene().mover, undefined);
  assert.equal(seated("bob", { touch_move: true }).table.scene().mover, undefined);
});

test("a player who looks back is returned to the game by the opponent's move, and a spectator is not", () => {
  const shownPly = (playerId) => {
    const { table, receive } = seated(playerId);
    receive(moveEvent(1, "e2e4"));
    table.view(0);
    receive(moveEvent(2, "e7e5"));
    return table.shownPly;
  };
  assert.deepEqual(["ada", null].map(shownPly), [2, 0]);
});

test("a flag is overdue 1.5 s after the clock reaches zero", () => {
  const { table } = seated("ada", { clock: { white_ms: 1_000, running: "white", at: 0 } });
  assert.deepEqual([table.isFlagOverdue(2_499), table.isFlagOverdue(2_500)], [false, true]);
});
