import { h } from "../dom.js";
import { button, column, listCard } from "../widgets.js";
import { liftBan } from "./acts.js";
import { banWords, byWhom, pagedList, playerLink, written } from "./parts.js";
/** @import { Ban } from "api" */

export async function bansPage() {
  return column({ title: "Bans" }, listCard(null, await pagedList("bans", {}, banRow, "Nobody is banned.")));
}

/** @param {Ban} ban */
function banRow(ban) {
  return h(
    "div.list-row",
    {},
    h(
      "div.words",
      {},
      h("strong", {}, playerLink(ban.id, ban.name)),
      ban.reason && h("span", {}, written(ban.reason)),
      h("span.muted", {}, banWords(ban), ", ", byWhom(ban.moderator)),
    ),
    button("Lift", () => liftBan(ban)),
  );
}
