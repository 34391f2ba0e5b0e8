// Puts a game's board, bars and panels together, and keeps them showing its table.
import { Board } from "../board/board.js";
import { opposite } from "../board/position.js";
import { careerNews } from "../career.js";
import { h } from "../dom.js";
import { follow } from "../news.js";
import { setTitle } from "../notices.js";
import { client, session } from "../session.js";
import { playSound } from "../sound.js";
import { wayBack } from "../tournaments/at-the-board.js";
import { followStakes } from "../tournaments/stakes.js";
import { aboutGame } from "./about.js";
import { followAbsence } from "./absence.js";
import { actionBar } from "./actions.js";
import { chatBox } from "./chat.js";
import { moveList } from "./move-list.js";
import { playerBar } from "./player-bar.js";
import { gameReview } from "./review.js";
import { endingWords, showStatus, turnWords } from "./status.js";
/** @import { CareerNews } from "../career.js" */
/** @import { Table } from "./table.js" */

const TICK_MS = 50;

/** @param {Table} table @param {AbortSignal} signal */
export function gameScreen(table, signal) {
  const board = new Board({
    onMove: (uci) => table.move(uci),
    onTouch: (square) => table.touch(square),
    onCancel: () => table.letGo(),
  });
  const [far, near] = [playerBar("far"), playerBar("near")];
  const review = gameReview(table, signal, show);
  const moves = moveList(table, signal);
  const status = h("div.status");
  const actions = actionBar(table, review, () => career?.nextLevel ?? null);
  const { stakes, update: updateStakes } = followStakes(table, signal, show);
  const about = aboutGame(table, stakes);
  const chat = chatBox(table, signal);
  moves.stepper.append(chat.shortcut);
  const panel = [status, actions.element, moves.list, moves.stepper, review.picture];
  const element = h(
    "div.game",
    {},
    far.element,
    board.element,
    near.element,
    h("section.panel.card", { "aria-label": "The game" }, panel),
    h("aside", {}, review.summary, about.element, chat.element),
  );
  const leadBack = wayBack(table, signal);
  const absence = followAbsence(table, signal);
  /** @type {CareerNews | null} */
  let career = null;
  let isCareerWin = false;
  const readCareer = follow(
    [],
    async () => (career = isCareerWin ? await careerNews(table.game.level ?? 0) : null),
    signal,
  );

  function show() {
    const scene = review.annotate(table.scene());
    board.show(scene);
    board.element.classList.toggle("past", table.active && table.shownPly < table.game.ply);
    far.show(table, opposite(scene.orientation), scene.pieces);
    near.show(table, scene.orientation, scene.pieces);
    updateStakes();
    moves.show(review.judgements());
    [review, about, chat].forEach((part) => part.show());
    board.element.inert = actions.element.inert = chat.element.inert = session.expiry !== null;
    const { settled, outcome } = table.game;
    const isWon = table.game.career && settled && table.seat !== null && outcome?.winner === table.seat;
    if (isWon !== isCareerWin) {
      [isCareerWin, career] = [isWon, null];
      readCareer();
    }
    tick();
  }

  /** Shows all that depends on the time. */
  function tick() {
    const nowMs = client.now();
    far.tick(table, nowMs);
    near.tick(table, nowMs);
    const news = career?.words ?? leadBack(nowMs) ?? absence();
    showStatus(status, table, nowMs, { verdict: review.verdict(), news, stakes });
    actions.show(nowMs);
    setTitle(table.game.outcome ? endingWords(table, stakes)[0] : turnWords(table));
  }

  const ticker = setInterval(tick, TICK_MS);
  signal.addEventListener("abort", () => clearInterval(ticker));
  if (table.active && table.seat && table.game.ply === 0) playSound("start");
  show();
  return { element, show, chat };
}
