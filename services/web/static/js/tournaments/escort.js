// Takes a player to each of their tournament games. It goes by the inbox, so a lost message loses no game.
import { colorIn, inbox, isPressing, isShown } from "../inbox.js";
import { openGame } from "../router.js";
import { client } from "../session.js";
import { capital } from "../words.js";

const SEE_THE_RESULT_MS = 2_500;
const TIME_TO_SPARE_MS = 15_000;

const isAtGame = () => location.pathname.startsWith("/game/");
/** Anywhere else the player is in the middle of something, and gets a card instead. */
const isWaiting = () => /^\/t\/[^/]+$/.test(location.pathname) || (isAtGame() && !inbox.games.some(isShown));

export function startEscort() {
  const opened = new Set(); // a player may leave the board to look at the standings
  let [timer, lastAtBoardMs] = [null, -Infinity];
  let wasAtBoard = false;

  function escort() {
    const game = inbox.games.find((one) => one.tournament && isPressing(one) && !opened.has(one.id));
    if (!game || !isWaiting()) return;
    const waitMs = lastAtBoardMs + SEE_THE_RESULT_MS - performance.now();
    if (waitMs > 0 && isAtGame() && game.abort_at - client.now() > TIME_TO_SPARE_MS)
      return void (timer = setTimeout(escort, waitMs));
    openGame(game.id, {
      replace: isAtGame(),
      notice: `Your game has started. You have ${capital(colorIn(game))}.`,
    });
  }

  inbox.addEventListener("change", () => {
    const shown = inbox.games.find(isShown);
    if (shown) opened.add(shown.id);
    if (shown || wasAtBoard) lastAtBoardMs = performance.now();
    wasAtBoard = Boolean(shown);
    clearTimeout(timer);
    timer = setTimeout(escort); // not from within the router's own change
  });
}
