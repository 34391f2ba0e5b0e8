// Starts the site. A new page is a module in `pages/`, and its path goes both here and in `services/web/routes.py`.
// Each of these rules has one place, which a new page should use:
// - A page follows the server, and does not poll: `follow()` in `news.js`, and `followed()` in `lists.js`.
// - A result is put into words by `outcomes.js`, and an error by `errors.js`.
// - No button acts on a click that was meant for the one before it: `redraw()` in `dom.js`, and `clicks.js`.
// - No notice covers the board or a clock: `notice-place.js`.
// - Back and reload return to the same place, with what was typed: `place.js` and `drafts.js`.
// - The content security policy forbids inline script, inline style and `innerHTML`: use `h()` from `dom.js`.
// - Types are JSDoc comments, which import the API's own. The layout is Prettier's, at `--print-width 110`.
import { startCalls } from "./calls.js";
import { dropStrayClicks } from "./clicks.js";
import { codeOf } from "./errors.js";
import { takeTokenFromAddress } from "./handover.js";
import { startInbox } from "./inbox.js";
import { startMasthead } from "./masthead.js";
import { startNews } from "./news.js";
import { startPlacingNotices } from "./notice-place.js";
import { showError } from "./notices.js";
import { challengePage } from "./pages/challenge.js";
import { computerPage } from "./pages/computer.js";
import { gamePage } from "./pages/game.js";
import { historyPage } from "./pages/history.js";
import { homePage } from "./pages/home.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { learnPage } from "./pages/learn.js";
import { playerPage } from "./pages/player.js";
import { puzzlePage } from "./pages/puzzle.js";
import { roomPage } from "./pages/room.js";
import { settingsPage } from "./pages/settings.js";
import { watchPage } from "./pages/watch.js";
import { followPreferences } from "./privacy.js";
import { showPage, startRouter } from "./router.js";
import { startServerNews } from "./server-news.js";
import { client, forgetPlayer, session } from "./session.js";
import { redeemingOrganiserLink } from "./tournaments/co-organisers.js";
import { newTournamentPage } from "./tournaments/creating.js";
import { startEscort } from "./tournaments/escort.js";
import { tournamentsPage } from "./tournaments/listing.js";
import { tournamentPage } from "./tournaments/page.js";
import { projectorPage } from "./tournaments/projector.js";
import { startRulingNews } from "./tournaments/ruling-news.js";
import { button, messageSheet } from "./widgets.js";
/** @import { Page } from "./router.js" */

/**
 * A server without guests shows visitors no page about players, so trying again would not help.
 * @param {Page} page @returns {Page}
 */
const orSignInFirst = (page) => async (request) => {
  if (session.expiry) return expiredSheet(request.signal);
  try {
    return await page(request);
  } catch (error) {
    if (session.expiry) return expiredSheet(request.signal);
    if (client.token || !["unauthorized", "guests_disabled"].includes(codeOf(error))) throw error;
    return messageSheet("Sign in first", "This page is for signed-in players. Open it from your app.");
  }
};

/** @param {AbortSignal} signal */
function expiredSheet(signal) {
  session.addEventListener("change", () => session.expiry || showPage(), { signal });
  const leave = button("Sign out", forgetPlayer);
  return messageSheet(
    "Your sign-in has run out",
    "Open this page from your app again. Your games go on meanwhile.",
    leave,
  );
}

dropStrayClicks();
startNews();
startPlacingNotices();
followPreferences();
startInbox();
startEscort();
startRulingNews();
startMasthead(startCalls());
startServerNews();
await takeTokenFromAddress();
addEventListener("hashchange", async () => (await takeTokenFromAddress()) && showPage());
session.addEventListener("ended", (event) => {
  showPage();
  if (event instanceof CustomEvent) showError(event.detail);
});
client.connect();
/** @type {[path: string, page: Page][]} */
const PAGES = [
  ["/", homePage],
  ["/game/{id}", gamePage],
  ["/join/{code}", roomPage],
  ["/challenge/{id}", challengePage],
  ["/player/{id}", playerPage],
  ["/tournaments", tournamentsPage],
  ["/tournaments/new", newTournamentPage],
  ["/t/{code}", redeemingOrganiserLink(tournamentPage)],
  ["/t/{code}/projector", projectorPage],
  ["/computer", computerPage],
  ["/puzzle", puzzlePage],
  ["/watch", watchPage],
  ["/games", historyPage],
  ["/leaderboard", leaderboardPage],
  ["/settings", settingsPage],
  ["/learn", learnPage],
];
startRouter(PAGES.map(([path, page]) => [path, orSignInFirst(page)]));
