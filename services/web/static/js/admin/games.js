import { readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { download, h } from "../dom.js";
import { withQuery } from "../lists.js";
import { outcomeMark } from "../outcomes.js";
import { queryValue } from "../place.js";
import { navigate } from "../router.js";
import { button, column, listCard } from "../widgets.js";
import { settingsWords } from "../words.js";
import { DOWNLOAD_PATIENCE_MS, isAdmin, readIfAny, readPlayer, request } from "./api.js";
import { startGame } from "./game-acts.js";
import { gamePath, groupFilter, pagedList, searchForm, statusTabs, timeMark, written } from "./parts.js";
import { playerRow } from "./players.js";
/** @import { AdminPlayer, AdminPlayers, Game } from "api" */

const STATUSES = [
  ["active", "Live"],
  ["finished", "Finished"],
  ["all", "All"],
];
const GAME_ID = /(?:^|\/games?\/)([A-Za-z0-9]+)\/?(?:[?#]|$)/; // matches a bare id, or the id in a link

export async function gamesPage() {
  const player = queryValue("player");
  const { group, field } = await groupFilter();
  const status = queryValue("status") ?? (player || group ? "all" : "active");
  const query = { player, group, status: status === "all" ? null : status };
  const name = queryValue("name");
  /** @param {AdminPlayer} one */
  const namesake = (one) => playerRow(one, withQuery("/admin/games", { player: one.id, group }));
  const savePgn = async () => {
    const pgn = await request("GET games.pgn", { query, patienceMs: DOWNLOAD_PATIENCE_MS });
    download("games.pgn", String(pgn), "application/x-chess-pgn");
  };
  return column(
    { title: "Games", tools: statusTabs(STATUSES, status, { player, group }) },
    searchForm("Game id, link, player's id or name", name ?? player, find, field),
    name
      ? listCard(
          "Whose games?",
          await pagedList("players", { q: name }, namesake, "No game or player matches that."),
        )
      : listCard(null, await pagedList("games", query, gameRow, "No such games.")),
    isAdmin() &&
      !name &&
      h(
        "div.row",
        {},
        button("Start a game", startGame),
        button("These games as PGN", savePgn, { symbol: "download" }),
      ),
  );
}

/** @param {string | null} text @param {string | null} group */
async function find(text, group) {
  const id = text && GAME_ID.exec(text)?.[1];
  /** @type {Game | null} */
  const game = id ? await readIfAny("GET games/{id}", id) : null;
  if (game) return navigate(gamePath(game.id));
  if (!text || (await readPlayer(text))) return navigate(withQuery("/admin/games", { player: text, group }));
  /** @type {AdminPlayers} */
  const { players, next } = await request("GET players", { query: { q: text } });
  const whose = players.length === 1 && !next ? { player: players[0].id } : { name: text };
  return navigate(withQuery("/admin/games", { ...whose, group }));
}

/** @param {Game} game */
export const resultTag = ({ outcome }) =>
  h("ul.tags", {}, outcome ? h("li.plain", {}, outcomeMark(outcome)) : h("li", {}, "Live"));

/** @param {Game} game */
export function gameRow(game) {
  return h(
    "a.list-row.game-row",
    { href: gamePath(game.id) },
    diagram(readFen(game.fen), "The board"),
    h(
      "span.words",
      {},
      [game.white, game.black].map(({ name }) => h("strong", {}, written(name))),
      h("span.muted", {}, settingsWords(game).slice(0, 2).join(" · "), " · ", timeMark(game.created_at)),
    ),
    resultTag(game),
  );
}
