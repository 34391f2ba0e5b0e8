import { Board } from "../board/board.js";
import { opposite } from "../board/position.js";
import { h } from "../dom.js";
import { aboutGame } from "../game/about.js";
import { actionBar } from "../game/actions.js";
import { chatBox } from "../game/chat.js";
import { comment } from "../game/commentary.js";
import { moveList } from "../game/move-list.js";
import { playerBar } from "../game/player-bar.js";
import { showStatus, turnWords } from "../game/status.js";
import { Table } from "../game/table.js";
import { setTitle, showError } from "../notices.js";
import { openGame } from "../router.js";
import { client, session } from "../session.js";
import { playSound } from "../sound.js";
import { messageSheet } from "../widgets.js";
import { outcomeWords } from "../words.js";

export function gamePage({ parameter: gameId, signal }) {
  return new Promise((resolve, reject) => {
    let screen = null;
    const table = new Table(client, { onChange: () => signal.aborted || screen?.show(), onError: showError });
    const takeSeat = () => {
      table.playerId = session.player?.id ?? null;
      screen?.show();
    };
    takeSeat();
    session.addEventListener("change", takeSeat, { signal });

    const onEvent = (game, event) => {
      const rematchIsNew = game.rematch_game && table.game && !table.game.rematch_game;
      table.update(game, event);
      if (!screen) resolve((screen = gameScreen(table, signal)).element);
      if (event.type === "snapshot") screen.chat.recover();
      if (event.type === "chat") screen.chat.add(event);
      if (event.type === "command_refused" && event.command === "draw" && table.seats.includes(event.by))
        table.takeBack();
      comment(event, table);
      if (rematchIsNew) openGame(game.rematch_game);
    };
    const onError = (error) => {
      if (screen) showError(error);
      else if (error.code === "not_found")
        resolve(messageSheet("No such game", "Check the link. The game may also have been removed."));
      else reject(error);
    };
    signal.addEventListener("abort", client.watch(gameId, onEvent, onError));
  });
}

function gameScreen(table, signal) {
  const board = new Board({
    onMove: (uci) => table.move(uci),
    onPickUp: (square) => table.pickUp(square),
    onCancel: () => table.cancelPremove(),
  });
  const [far, near] = [playerBar("far"), playerBar("near")];
  const moves = moveList(table, signal);
  const status = h("div.status");
  const actions = actionBar(table);
  const chat = chatBox(table);
  const element = h(
    "div.game",
    {},
    far.element,
    board.element,
    near.element,
    h("section.panel.card", { "aria-label": "The game" }, status, actions.element, moves.list, moves.stepper),
    h("aside", {}, aboutGame(table.game), chat.element),
  );

  function show() {
    const { game } = table;
    const scene = table.scene();
    board.show(scene);
    far.show(game, opposite(scene.orientation), scene.pieces);
    near.show(game, scene.orientation, scene.pieces);
    moves.show();
    chat.show();
    setTitle(game.outcome ? outcomeWords(game.outcome)[0] : turnWords(table));
    tick();
  }

  /** All that depends on the time. */
  function tick() {
    const nowMs = client.now();
    far.tick(table.game, nowMs);
    near.tick(table.game, nowMs);
    showStatus(status, table, nowMs);
    actions.show(nowMs);
  }

  const ticker = setInterval(tick, 50);
  signal.addEventListener("abort", () => clearInterval(ticker));
  if (table.active && table.seat && table.game.ply === 0) playSound("start");
  show();
  return { element, show, chat };
}
