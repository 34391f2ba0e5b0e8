import { dropStrayClicks } from "./clicks.js";
import { h } from "./dom.js";
import { startMasthead } from "./masthead.js";
import { toast } from "./notices.js";
import { computerPage } from "./pages/computer.js";
import { gamePage } from "./pages/game.js";
import { historyPage } from "./pages/history.js";
import { homePage } from "./pages/home.js";
import { leaderboardPage } from "./pages/leaderboard.js";
import { learnPage } from "./pages/learn.js";
import { puzzlePage } from "./pages/puzzle.js";
import { roomPage } from "./pages/room.js";
import { startRouter } from "./router.js";
import { client } from "./session.js";

function reportConnection() {
  const banner = document.getElementById("connection");
  client.addEventListener("offline", () => (banner.textContent ||= "Connection lost. Reconnecting…"));
  client.addEventListener("online", () => (banner.textContent = ""));
  addEventListener("online", () => client.connect());
  document.addEventListener("visibilitychange", () => document.hidden || client.connect());
}

/** A friend may take up an invitation while its host is on another page. */
function pointToNewGames() {
  client.addEventListener("game_started", ({ detail: { game } }) => {
    const path = `/game/${game.id}`;
    if (game.mode !== "friend" && game.mode !== "random") return;
    const point = () =>
      location.pathname !== path &&
      toast("Your game has started. ", h("a", { href: path }, "Go to the board"));
    setTimeout(point, 1_500); // the page that asked for the game has gone there by then
  });
}

dropStrayClicks();
startMasthead();
reportConnection();
pointToNewGames();
client.connect();
startRouter([
  ["/", homePage],
  ["/game/{id}", gamePage],
  ["/join/{code}", roomPage],
  ["/computer", computerPage],
  ["/puzzle", puzzlePage],
  ["/games", historyPage],
  ["/leaderboard", leaderboardPage],
  ["/learn", learnPage],
]);
