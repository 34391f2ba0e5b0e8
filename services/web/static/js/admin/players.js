import { h } from "../dom.js";
import { icon } from "../icons.js";
import { withQuery } from "../lists.js";
import { queryValue } from "../place.js";
import { navigate } from "../router.js";
import { button, column, listCard } from "../widgets.js";
import { isAdmin } from "./api.js";
import { groupFilter, pagedList, playerPath, searchForm, written } from "./parts.js";
import { registerPlayer } from "./player-acts.js";
import { uploadList } from "./player-list.js";
/** @import { AdminPlayer } from "api" */

export async function playersPage() {
  const q = queryValue("q");
  const { group, field } = await groupFilter();
  const whenEmpty = q ? "No name or id has that in it." : group ? "No members yet." : "No players yet.";
  /** @param {string | null} q @param {string | null} group */
  const find = (q, group) => navigate(withQuery("/admin/players", { q, group }));
  return column(
    {
      title: "Players",
      tools:
        isAdmin() &&
        h("div.row", {}, button("Register", registerPlayer), button("Upload a list", uploadList)),
    },
    searchForm("Part of a name or an id", q, find, field),
    listCard(null, await pagedList("players", { q, group }, (one) => playerRow(one), whenEmpty)),
  );
}

/** @param {AdminPlayer} player */
export function playerTags({ guest, bot, banned }) {
  const kind = bot ? "Bot" : guest ? "Guest" : "Account";
  return h("ul.tags", {}, banned && h("li.alarm", {}, "Banned"), h("li.plain", {}, kind));
}

/** @param {AdminPlayer} player */
export function playerRow(player, href = playerPath(player.id)) {
  return h(
    "a.list-row",
    { href },
    h("span.badge", {}, icon(player.bot ? "computer" : "user")),
    h("span.words", {}, h("strong", {}, written(player.name)), h("code.muted.one-line", {}, player.id)),
    playerTags(player),
  );
}
