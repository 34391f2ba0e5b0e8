// What kind of game this is, and what can be done with it away from the board.
import { opposite } from "../board/position.js";
import { copy } from "../dialogs.js";
import { download, h, redraw } from "../dom.js";
import { openEmbedLine } from "../embed-line.js";
import { openSafetyMenu } from "../safety.js";
import { client } from "../session.js";
import { tournamentHeading } from "../tournaments/at-the-board.js";
import { button } from "../widgets.js";
import { isSomebody, settingsWords } from "../words.js";
import { openTimeAccount } from "./time-account.js";
/** @import { Stakes } from "../tournaments/board-words.js" */
/** @import { Table } from "./table.js" */

const MODE_NAMES = {
  random: "Quick pairing",
  friend: "Between friends",
  computer: "Against the computer",
  local: "On one device",
  arranged: "Arranged game",
  tournament: "Tournament game",
};

/** @param {Parameters<typeof settingsWords>[0]} settings */
export const tags = (settings) =>
  h(
    "ul.tags",
    {},
    settingsWords(settings).map((label) => h("li", {}, label)),
  );

/** @param {string} path @param {string} filename */
export async function downloadPgn(path, filename) {
  download(filename, await client.request("GET", path), "application/x-chess-pgn");
}

/** @param {Table} table @param {Stakes} stakes */
export function aboutGame(table, stakes) {
  const { id, mode, visibility, clock } = table.game;
  // A server without guests shows a visitor the game, but neither its players nor the PGN that names them.
  const isStranger = !client.token && ![table.game.white, table.game.black].some(isSomebody);
  const tools = h("div.row");
  const heading = table.game.tournament && tournamentHeading(table, stakes);
  const element = h(
    "section.about.card",
    {},
    heading?.element ?? h("h1", {}, MODE_NAMES[mode] ?? "Game"),
    tags(table.game),
    isStranger && h("p.muted", {}, "Sign in from your app to see who is playing."),
    tools,
  );
  const shareLink = () => copy(`${location.origin}/game/${id}`, "Link");
  const embed = () =>
    openEmbedLine(`/game/${id}`, "Chess game", "It shows what a spectator sees without signing in.");
  const savePgn = () => downloadPgn(`/v1/games/${id}/pgn`, `arbiter-${id}.pgn`);

  function show() {
    heading?.show();
    const opponent = table.seats.length === 1 ? table.game[opposite(table.seats[0])] : null;
    redraw(tools, opponent?.id ?? null, () => [
      visibility !== "private" && button("Spectator link", shareLink),
      visibility !== "private" && button("Embed", embed),
      !isStranger && button("PGN", savePgn, { title: "Download the game" }),
      clock && button("Time used", () => openTimeAccount(table.game)),
      opponent && isSomebody(opponent) && button("Block, report", () => openSafetyMenu(opponent, id)),
    ]);
  }

  return { element, show };
}
