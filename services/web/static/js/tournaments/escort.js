// Takes a player to each of their tournament games. It reads the inbox, so a lost message loses no game.
import { colorIn, inbox, isPressing, isShown } from "../inbox.js";
import { openGame } from "../router.js";
import { client } from "../session.js";
import { capital } from "../words.js";

const SEE_THE_RESULT_MS = 2_500;
const TIME_TO_SPARE_MS = 15_000;

const isAtGame = () => location.pathname.startsWith("/game/");
/**
 * Says whether the player is on a tournament's page, or at a game that they are not playing.
 * Anywhere else they are in the middle of something, and get a card instead of being moved.
 */
const isWaiting = () => /^\/t\/[^/]+$/.test(location.pathname) || (isAtGame() && !inbox.games.some(isShown));

export function startEscort() {
  // Each game is opened only once, since its player may leave the board to look at the standings.
  /** @type {Set<string>} */
  const opened = new Set();
  let [timer, lastAtBoardMs] = [0, -Infinity];
  let wasAtBoard = false;

  function escort() {
    const game = inbox.games.find((one) => one.tournament && isPressing(one) && !opened.has(one.id));
    if (!game || !isWaiting()) return;
    const waitMs = lastAtBoardMs + SEE_THE_RESULT_MS - performance.now();
    if (waitMs > 0 && isAtGame() && (game.abort_at ?? 0) - client.now() > TIME_TO_SPARE_MS)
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
    // The router may be in the middle of changing the page, so the escort waits for it to finish.
    timer = setTimeout(escort);
  });
}
