import { h } from "../dom.js";
import { icon } from "../icons.js";
import { withQuery } from "../lists.js";
import { queryValue } from "../place.js";
import { navigate } from "../router.js";
import { column, listCard } from "../widgets.js";
import { pagedList, playerPath, searchForm, written } from "./parts.js";
/** @import { AdminPlayer } from "api" */

export async function playersPage() {
  const q = queryValue("q");
  return column(
    { title: "Players" },
    searchForm("Part of a name or an id", q, (q) => navigate(withQuery("/admin/players", { q }))),
    listCard(
      null,
      await pagedList("players", { q }, playerRow, q ? "No name or id has that in it." : "No players yet."),
    ),
  );
}

/** @param {AdminPlayer} player */
export function playerTags({ guest, bot, banned }) {
  const kind = bot ? "Bot" : guest ? "Guest" : "Account";
  return h("ul.tags", {}, banned && h("li.alarm", {}, "Banned"), h("li.plain", {}, kind));
}

/** @param {AdminPlayer} player */
function playerRow(player) {
  return h(
    "a.list-row",
    { href: playerPath(player.id) },
    h("span.badge", {}, icon(player.bot ? "computer" : "user")),
    h("span.words", {}, h("strong", {}, written(player.name)), h("code.muted.one-line", {}, player.id)),
    playerTags(player),
  );
}
