import { readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { h } from "../dom.js";
import { withQuery } from "../lists.js";
import { isDoubleForfeit } from "../outcomes.js";
import { queryValue } from "../place.js";
import { navigate } from "../router.js";
import { column, listCard } from "../widgets.js";
import { settingsWords } from "../words.js";
import { readIfAny } from "./api.js";
import { gamePath, groupFilter, pagedList, searchForm, statusTabs, timeMark, written } from "./parts.js";
/** @import { Game } from "api" */

const STATUSES = [
  ["active", "Live"],
  ["finished", "Finished"],
  ["all", "All"],
];
const GAME_ID = /(?:^|\/games?\/)([A-Za-z0-9]+)\/?(?:[?#]|$)/; // matches a bare id, or the id in a link
const RESULTS = { "1-0": "1–0", "0-1": "0–1", "1/2-1/2": "½–½", "*": "Void" };

export async function gamesPage() {
  const player = queryValue("player");
  const { group, field } = await groupFilter();
  const status = queryValue("status") ?? (player || group ? "all" : "active");
  const whenEmpty = player
    ? "No game has that id, and no player of that id has such a game."
    : "No such games.";
  const query = { player, group, status: status === "all" ? null : status };
  return column(
    { title: "Games", tools: statusTabs(STATUSES, status, { player, group }) },
    searchForm("Game id, link, player id", player, find, field),
    listCard(null, await pagedList("games", query, gameRow, whenEmpty)),
  );
}

/** @param {string | null} text @param {string | null} group */
async function find(text, group) {
  const id = text && GAME_ID.exec(text)?.[1];
  /** @type {Game | null} */
  const game = id ? await readIfAny(`games/${id}`) : null;
  navigate(game ? gamePath(game.id) : withQuery("/admin/games", { player: text, group }));
}

/** @param {Game} game */
export const resultTag = ({ outcome }) =>
  h(
    "ul.tags",
    {},
    outcome
      ? h("li.plain", {}, isDoubleForfeit(outcome) ? "0–0" : RESULTS[outcome.result])
      : h("li", {}, "Live"),
  );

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
