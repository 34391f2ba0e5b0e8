// The operator's page. Nothing that players load imports from this folder.
import { dropStrayClicks } from "../clicks.js";
import { byId, fill, h } from "../dom.js";
import { present } from "../errors.js";
import { startNews } from "../news.js";
import { navigate, router, showPage, startRouter } from "../router.js";
import { themeSwitch } from "../theme.js";
import { button, messageSheet } from "../widgets.js";
import { access, isAdmin, isSignedIn, moderatorName, signOut } from "./api.js";
import { bansPage } from "./bans.js";
import { casePage, casesPage } from "./cases.js";
import { eventsPage } from "./events.js";
import { gamePage } from "./game.js";
import { gamesPage } from "./games.js";
import { groupPage, groupsPage } from "./groups.js";
import { live, startSampling, stopSampling } from "./live.js";
import { overviewPage } from "./overview.js";
import { written } from "./parts.js";
import { playerPage } from "./player.js";
import { playersPage } from "./players.js";
import { reportsPage } from "./reports.js";
import { signInPage } from "./sign-in.js";
/** @import { Page } from "../router.js" */

const menu = present(document.querySelector("nav"));
const badge = present(document.querySelector(".brand small"));
const signOutButton = button("Sign out", () => signOut(), { kind: "quiet" });

function followAccess() {
  menu.hidden = signOutButton.hidden = !isSignedIn();
  for (const link of menu.querySelectorAll("[data-for-admin]")) link.toggleAttribute("hidden", !isAdmin());
  const name = moderatorName();
  badge.textContent = name ? "Moderator" : "Admin";
  fill(byId("moderator"), name && ["Signed in as ", h("strong", {}, written(name))]).hidden = !name;
  if (isAdmin()) startSampling();
  else stopSampling();
}

/**
 * Shows the sign-in form at the view's own address, so that a link still leads to its view afterwards.
 * @param {Page} page @returns {Page}
 */
const behindKey = (page) => (request) => (isSignedIn() ? page(request) : signInPage());

/** @param {Page} page @param {Page} [forModerators] @returns {Page} */
const behindAdminKey = (page, forModerators = onlyForAdmin) =>
  behindKey((request) => (isAdmin() ? page : forModerators)(request));

const onlyForAdmin = () => messageSheet("For the admin only", "A moderator's key does not open this view.");
const toReports = () => void navigate("/admin/reports", { replace: true });

dropStrayClicks();
startNews();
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
  ["/admin", behindAdminKey(overviewPage, toReports)],
  ["/admin/players", behindKey(playersPage)],
  ["/admin/players/{id}", behindKey(playerPage)],
  ["/admin/groups", behindAdminKey(groupsPage)],
  ["/admin/groups/{id}", behindAdminKey(groupPage)],
  ["/admin/games", behindKey(gamesPage)],
  ["/admin/games/{id}", behindKey(gamePage)],
  ["/admin/reports", behindKey(reportsPage)],
  ["/admin/cases", behindKey(casesPage)],
  ["/admin/cases/{id}", behindKey(casePage)],
  ["/admin/bans", behindKey(bansPage)],
  ["/admin/events", behindAdminKey(eventsPage)],
  // The link "Back to the start" on an error's page leads here.
  ["/", () => void navigate("/admin", { replace: true })],
]);
