// The operator's page. Nothing that players load imports from this folder.
import { dropStrayClicks } from "../clicks.js";
import { byId, fill } from "../dom.js";
import { present } from "../errors.js";
import { navigate, router, showPage, startRouter } from "../router.js";
import { themeSwitch } from "../theme.js";
import { button } from "../widgets.js";
import { access, isSignedIn, signOut } from "./api.js";
import { bansPage } from "./bans.js";
import { gamePage } from "./game.js";
import { gamesPage } from "./games.js";
import { live, startSampling, stopSampling } from "./live.js";
import { overviewPage } from "./overview.js";
import { playerPage } from "./player.js";
import { playersPage } from "./players.js";
import { reportsPage } from "./reports.js";
import { signInPage } from "./sign-in.js";
/** @import { Page } from "../router.js" */

const menu = present(document.querySelector("nav"));
const signOutButton = button("Sign out", () => signOut(), { kind: "quiet" });

function followAccess() {
  menu.hidden = signOutButton.hidden = !isSignedIn();
  if (isSignedIn()) startSampling();
  else stopSampling();
}

/**
 * Shows the sign-in form at the view's own address, so that a link still leads to its view afterwards.
 * @param {Page} page @returns {Page}
 */
const behindKey = (page) => (request) => (isSignedIn() ? page(request) : signInPage());

dropStrayClicks();
fill(byId("tools"), themeSwitch(), signOutButton);
live.addEventListener("change", () => {
  const [banner, text] = [byId("connection"), "No figures from the server"];
  if (Boolean(banner.textContent) !== live.isAway) banner.textContent = live.isAway ? text : "";
});
router.addEventListener("change", () => {
  const section = location.pathname.split("/").slice(0, 3).join("/"); // a game's view is under Games
  for (const link of menu.querySelectorAll("a")) if (link.pathname === section) link.ariaCurrent ??= "true";
});
access.addEventListener("change", () => {
  followAccess();
  showPage();
});
// Back can bring a page out of the browser's cache with a key that has since been signed out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
followAccess();
startRouter([
  ["/admin", behindKey(overviewPage)],
  ["/admin/players", behindKey(playersPage)],
  ["/admin/players/{id}", behindKey(playerPage)],
  ["/admin/games", behindKey(gamesPage)],
  ["/admin/games/{id}", behindKey(gamePage)],
  ["/admin/reports", behindKey(reportsPage)],
  ["/admin/bans", behindKey(bansPage)],
  // The link "Back to the start" on an error's page leads here.
  ["/", () => void navigate("/admin", { replace: true })],
]);
