import { opposite, readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { h } from "../dom.js";
import { downloadPgn } from "../game/about.js";
import { setTitle } from "../notices.js";
import { client, ensurePlayer } from "../session.js";
import { button, messageSheet } from "../widgets.js";
import { capital, count, outcomeWords, settingsWords } from "../words.js";

export async function historyPage() {
  setTitle("My games");
  const empty = messageSheet("No games yet", "The games that you play in this browser are listed here.");
  if (!client.token) return empty;
  const player = await ensurePlayer();
  const list = h("section.card.games");
  const more = button("Show older games", load);
  let cursor = null;

  async function load() {
    const { games, next } = await client.request(
      "GET",
      `/v1/me/games${cursor ? `?cursor=${encodeURIComponent(cursor)}` : ""}`,
    );
    list.append(...games.map((game) => gameRow(game, player.id)));
    cursor = next;
    more.hidden = !next;
  }

  await load();
  if (!list.hasChildNodes()) return empty;
  const everything = button("All as PGN", () => downloadPgn("/v1/me/games.pgn", "arbiter-games.pgn"), {
    symbol: "download",
  });
  return h("div.column", {}, h("header", {}, h("h1", {}, "My games"), everything), list, more);
}

export function gameRow(game, playerId) {
  const color = game.white.id === playerId ? "white" : "black";
  const title = game.mode === "local" ? "On one device" : ["vs ", h("bdi", {}, game[opposite(color)].name)];
  const [kind, label] = standing(game, color);
  const details = settingsWords(game).join(" · ");
  const progress = game.outcome
    ? outcomeWords(game.outcome)[1]
    : `${count(Math.ceil(game.ply / 2), "move")} so far`;
  const day = new Date(game.created_at).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  return h(
    "a.list-row.game-row",
    { href: `/game/${game.id}` },
    diagram(readFen(game.fen), `You had ${color}`, { orientation: color }),
    h("span.words", {}, h("strong", {}, title), h("span.muted", {}, details), h("span.muted", {}, progress)),
    h("span.standing", {}, h(`strong.${kind}`, {}, label), h("span.muted", {}, day)),
  );
}

function standing({ outcome, turn, mode }, color) {
  if (!outcome) return mode === "local" || turn === color ? ["gain", "Your move"] : ["even", "Their move"];
  if (!outcome.winner) return ["even", outcome.reason === "aborted" ? "Aborted" : "Draw"];
  if (mode === "local") return ["even", `${capital(outcome.winner)} won`];
  return outcome.winner === color ? ["gain", "Won"] : ["loss", "Lost"];
}
