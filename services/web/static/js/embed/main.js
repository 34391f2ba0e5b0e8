// The pages that other sites may frame. They have no token, since `storage.js` gives them none, and send no command.
import { closestTo } from "../clicks.js";
import { byId, h } from "../dom.js";
import { codeOf } from "../errors.js";
import { liveGame } from "../live-game.js";
import { nothing } from "../lists.js";
import { catchUp, startNews } from "../news.js";
import { queryValue } from "../place.js";
import { showPage, startRouter } from "../router.js";
import { client } from "../session.js";
import { readPairing } from "../tournaments/counting.js";
import { standingsPage } from "./standings.js";
/** @import { Game } from "api" */
/** @import { Page, Visit } from "../router.js" */

/** @param {Visit} visit */
async function gamePage({ parameter, signal }) {
  /** @type {Game} */
  const game = await client.request("GET", `/v1/games/${parameter}`);
  const orientation = queryValue("color") === "black" ? "black" : "white";
  document.title = `${game.white.name} – ${game.black.name}`;
  return [
    h("h1.visually-hidden", {}, document.title),
    liveGame(game, signal, { orientation, pairing: await readPairing(game), onGone: showPage }),
  ];
}

/** A private thing and a missing one get the same words. @param {Page} page @param {string} noun @returns {Page} */
const orNotShown = (page, noun) => async (visit) => {
  const shown = await Promise.resolve(page(visit)).catch((error) => {
    if (!["not_found", "unauthorized"].includes(codeOf(error))) throw error;
  });
  return shown ?? nothing(`This ${noun} is private, or does not exist.`);
};

const theme = queryValue("theme");
if (theme === "light" || theme === "dark") document.documentElement.style.colorScheme = theme;
// A link opens the whole page in a new tab, since that page refuses to be framed.
document.addEventListener("click", (event) => closestTo(event, "a")?.setAttribute("target", "_blank"), true);
client.addEventListener("offline", () => (byId("connection").textContent = "Reconnecting…"));
client.addEventListener("online", () => {
  if (byId("connection").textContent) catchUp();
  byId("connection").textContent = "";
});
startNews();
startRouter([
  ["/embed/game/{id}", orNotShown(gamePage, "game")],
  ["/embed/t/{code}", orNotShown(standingsPage, "tournament")],
]);
