import { startCalls } from "./calls.js";
import { dropStrayClicks } from "./clicks.js";
import { byId } from "./dom.js";
import { codeOf, errorWords } from "./errors.js";
import { takeTokenFromAddress } from "./handover.js";
import { startInbox } from "./inbox.js";
import { startMasthead } from "./masthead.js";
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
import { client, session } from "./session.js";
import { redeemingOrganiserLink } from "./tournaments/co-organisers.js";
import { newTournamentPage } from "./tournaments/creating.js";
import { startEscort } from "./tournaments/escort.js";
import { tournamentsPage } from "./tournaments/listing.js";
import { tournamentPage } from "./tournaments/page.js";
import { projectorPage } from "./tournaments/projector.js";
import { startRulingNews } from "./tournaments/ruling-news.js";
import { messageSheet } from "./widgets.js";
/** @import { Page } from "./router.js" */

function reportConnection() {
  const banner = byId("connection");
  client.addEventListener("offline", () => (banner.textContent ||= "Connection lost. Reconnecting…"));
  client.addEventListener("online", () => (banner.textContent = ""));
  client.addEventListener("banned", ({ detail }) => {
    banner.textContent = errorWords(detail);
    showPage();
  });
  addEventListener("online", () => client.connect());
  document.addEventListener("visibilitychange", () => document.hidden || client.connect());
}

/**
 * A server without guests shows visitors no page about players, so trying again would not help.
 * @param {Page} page @returns {Page}
 */
const orSignInFirst = (page) => async (request) => {
  try {
    return await page(request);
  } catch (error) {
    if (client.token || !["unauthorized", "guests_disabled"].includes(codeOf(error))) throw error;
    return messageSheet("Sign in first", "This page is for signed-in players. Open it from your app.");
  }
};

dropStrayClicks();
followPreferences();
startInbox();
startEscort();
startRulingNews();
startMasthead(startCalls());
reportConnection();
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
