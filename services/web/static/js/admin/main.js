// The operator's page. Nothing that players load imports from this folder.
import { dropStrayClicks } from "../clicks.js";
import { fill } from "../dom.js";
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

const signOutButton = button("Sign out", () => signOut(), { kind: "quiet" });

function followAccess() {
  document.querySelector(".masthead nav").hidden = signOutButton.hidden = !isSignedIn();
  if (isSignedIn()) startSampling();
  else stopSampling();
}

/** Shows the sign-in form at the view's own address, so that a link still leads to its view afterwards. */
const behindKey = (page) => (request) => (isSignedIn() ? page(request) : signInPage());

dropStrayClicks();
fill(document.getElementById("tools"), themeSwitch(), signOutButton);
live.addEventListener("change", () => {
  const [banner, text] = [document.getElementById("connection"), "No figures from the server"];
  if (Boolean(banner.textContent) !== live.isAway) banner.textContent = live.isAway ? text : "";
});
router.addEventListener("change", () => {
  const section = location.pathname.split("/").slice(0, 3).join("/"); // a game's view is under Games
  for (const link of document.querySelectorAll(".masthead nav a"))
    if (link.pathname === section) link.ariaCurrent ??= "true";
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
  ["/", () => navigate("/admin", { replace: true })],
]);
