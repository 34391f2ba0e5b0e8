// The list of groups, and one group with its members.
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { withQuery } from "../lists.js";
import { queryValue } from "../place.js";
import { navigate } from "../router.js";
import { button, column, listCard, messageSheet } from "../widgets.js";
import { count } from "../words.js";
import { addMember, deleteGroup, editGroup, makeGroup, readGroup, removeMember } from "./group-acts.js";
import { card, copyableId, facts, groupPath, pagedList, playerLink } from "./parts.js";
import { searchForm, view, written } from "./parts.js";
/** @import { AdminGroup, AdminPlayer } from "api" */
/** @import { Visit } from "../router.js" */

export async function groupsPage() {
  const whenEmpty = "No groups yet. A group decides whom its members meet, and whether they may chat.";
  return column(
    { title: "Groups", tools: button("New group", makeGroup, { kind: "primary" }) },
    listCard(null, await pagedList("groups", {}, groupRow, whenEmpty)),
  );
}

/** @param {AdminGroup} group */
function groupRow({ id, name, closed, chat, may_organise, players }) {
  const rules = [closed ? "Closed" : "Open", !chat && "No chat", !may_organise && "No organising"];
  return h(
    "a.list-row",
    { href: groupPath(id) },
    h("span.badge", {}, icon(closed ? "lock" : "friends")),
    h(
      "span.words",
      {},
      h("strong", {}, written(name ?? id)),
      name && h("code.muted.one-line", {}, id),
      h("span.muted", {}, [count(players, "member"), ...rules].filter(Boolean).join(" · ")),
    ),
  );
}

/** @param {Visit} visit */
export async function groupPage({ parameter }) {
  const group = await readGroup(decodeURIComponent(parameter));
  if (!group) return messageSheet("No such group", "It has been deleted, or has not been made yet.");
  const q = queryValue("q");
  /** @param {AdminPlayer} player */
  const memberRow = (player) =>
    h(
      "div.list-row",
      {},
      h(
        "div.words",
        {},
        h("strong", {}, playerLink(player.id, player.name)),
        h("code.muted.one-line", {}, player.id),
      ),
      button("Remove", () => removeMember(group.id, player)),
    );
  const whenEmpty = q ? "No member's name or id has that in it." : "No members yet.";
  const members = await pagedList("players", { group: group.id, q }, memberRow, whenEmpty);
  return view(
    {
      title: group.name ?? group.id,
      below: h("div.byline", {}, copyableId(group.id), count(group.players, "member")),
      actions: [
        button("Add a member", () => addMember(group.id), { kind: "primary" }),
        button("Edit", () => editGroup(group)),
        button("Delete", () => deleteGroup(group), { kind: "danger" }),
      ],
    },
    h(
      "div.halves",
      {},
      card("Rules", rulesOf(group)),
      h(
        "div.stack",
        {},
        searchForm("Part of a name or an id", q, (q) => navigate(withQuery(groupPath(group.id), { q }))),
        listCard("Members", members),
      ),
    ),
  );
}

/** @param {AdminGroup} group */
function rulesOf({ id, closed, chat, may_organise }) {
  const games = withQuery("/admin/games", { group: id, status: "all" });
  return facts([
    ["Meet and be seen", closed ? "Closed to outsiders" : "Open to all"],
    ["Chat", chat ? "Allowed" : "Forbidden"],
    ["Organising", may_organise ? "Allowed" : "Forbidden"],
    ["Games", h("a.link", { href: games }, "The members' games")],
  ]);
}
