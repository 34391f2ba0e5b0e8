import { gameRow } from "../game-row.js";
import { downloadPgn } from "../game/about.js";
import { inbox, isMyTurn, refreshInbox } from "../inbox.js";
import { moreButton, withQuery } from "../lists.js";
import { client, currentPlayer } from "../session.js";
import { button, column, listCard, messageSheet } from "../widgets.js";
/** @import { GameSummary, SummariesPage } from "api" */

export async function historyPage() {
  const empty = () =>
    messageSheet("No games yet", "The games that you play in this browser are listed here.");
  const player = await currentPlayer();
  if (!player) return empty();
  /** @param {GameSummary[]} games */
  const rows = (games) => games.map((game) => gameRow(game, player.id));
  const finished = listCard("Finished");
  /** @param {string | null} cursor */
  const addPage = async (cursor) => {
    /** @type {SummariesPage} */
    const { games, next } = await client.request(
      "GET",
      withQuery("/v1/me/games", { status: "finished", view: "summary", cursor }),
    );
    finished.append(...rows(games));
    return next;
  };
  const [more] = await Promise.all([moreButton("pages", "Show older games", addPage), refreshInbox()]);
  finished.hidden = !finished.querySelector("a");
  if (finished.hidden && !inbox.games.length) return empty();
  /** @param {string} title @param {GameSummary[]} games */
  const live = (title, games) => games.length > 0 && listCard(title, rows(games));
  const tools = button("All as PGN", () => downloadPgn("/v1/me/games.pgn", "arbiter-games.pgn"), {
    symbol: "download",
  });
  return column(
    { title: "My games", tools },
    live("Waiting for you", inbox.games.filter(isMyTurn)),
    live(
      "Waiting for your opponent",
      inbox.games.filter((game) => !isMyTurn(game)),
    ),
    finished,
    more,
  );
}
