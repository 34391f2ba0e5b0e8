// What kind of game this is, its link for spectators and its PGN.
import { download, h } from "../dom.js";
import { client } from "../session.js";
import { copy } from "../dialogs.js";
import { button } from "../widgets.js";
import { settingsWords } from "../words.js";

export const MODE_NAMES = {
  random: "Quick pairing",
  friend: "Between friends",
  computer: "Against the computer",
  local: "On one device",
};

export const tags = (settings) =>
  h(
    "ul.tags",
    {},
    settingsWords(settings).map((label) => h("li", {}, label)),
  );

export async function downloadPgn(path, filename) {
  download(filename, await client.request("GET", path), "application/x-chess-pgn");
}

export function aboutGame(game) {
  return h(
    "section.about.card",
    {},
    h("h1", {}, MODE_NAMES[game.mode] ?? "Game"),
    tags(game),
    h(
      "div.row",
      {},
      button("Spectator link", () => copy(`${location.origin}/game/${game.id}`, "Link"), { symbol: "link" }),
      button("PGN", () => downloadPgn(`/v1/games/${game.id}/pgn`, `arbiter-${game.id}.pgn`), {
        symbol: "download",
        title: "Download the game",
      }),
    ),
  );
}
