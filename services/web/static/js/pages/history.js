import { gameRow } from "../game-row.js";
import { downloadPgn } from "../game/about.js";
import { inbox, isMyTurn, refreshInbox } from "../inbox.js";
import { followed, moreButton, nothing, withQuery } from "../lists.js";
import { client, currentPlayer } from "../session.js";
import { readPairing } from "../tournaments/counting.js";
import { button, column, listCard, messageSheet } from "../widgets.js";
/** @import { GameSummary, SummariesPage } from "api" */
/** @import { Visit } from "../router.js" */

/** @param {Visit} visit */
export async function historyPage({ signal }) {
  const player = await currentPlayer();
  if (!player)
    return messageSheet("No games yet", "The games that you play in this browser are listed here.");
  /** @param {GameSummary[]} games */
  const rows = (games) => games.map((game) => gameRow(game, player.id));
  /** @param {string} title @param {GameSummary[]} games */
  const live = (title, games) => games.length > 0 && listCard(title, rows(games));
  const inPlay = () => [
    live("Waiting for you", inbox.games.filter(isMyTurn)),
    live(
      "Waiting for your opponent",
      inbox.games.filter((game) => !isMyTurn(game)),
    ),
  ];
  async function finished() {
    const card = listCard("Finished");
    const more = await moreButton("pages", "Show older games", async (cursor) => {
      const path = withQuery("/v1/me/games", { status: "finished", view: "summary", cursor });
      /** @type {SummariesPage} */
      const { games, next } = await client.request("GET", path);
      const pairings = await Promise.all(games.map(readPairing));
      card.append(...games.map((game, index) => gameRow(game, player?.id, pairings[index])));
      return next;
    });
    if (!card.querySelector("a")) card.append(nothing("None yet."));
    return [card, more];
  }
  const tools = button("All as PGN", () => downloadPgn("/v1/me/games.pgn", "arbiter-games.pgn"), {
    symbol: "download",
  });
  const [past] = await Promise.all([followed(["own results"], finished, signal), refreshInbox()]);
  return column({ title: "My games", tools }, await followed(["own games"], inPlay, signal), past);
}
