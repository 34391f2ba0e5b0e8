// What the admin can do to groups, and to who is in them.
import { confirmAction, openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { Mistake, present } from "../errors.js";
import { navigate } from "../router.js";
import { checkbox, form, formFoot } from "../widgets.js";
import { count } from "../words.js";
import { carryOut } from "./acts.js";
import { readIfAny, readPlayer, request } from "./api.js";
import { EXACT_TEXT, groupInput, groupPath, nameAndId } from "./parts.js";
/** @import { AdminGroup, GroupRequest } from "api" */
/** @import { FormValues } from "../widgets.js" */
/** @import { Named } from "./parts.js" */

const MAX_CHARACTERS = 100;
/** @type {[name: "closed" | "chat" | "may_organise", label: string, hint: string][]} */
const RULES = [
  [
    "closed",
    "Closed",
    "Members meet, hear from and are seen by only those who share a closed group with them.",
  ],
  ["chat", "Members may chat", "If not, their games have no chat."],
  ["may_organise", "Members may organise", "They can create tournaments and pair other players."],
];

/** @param {string} id @returns {Promise<AdminGroup | null>} */
export const readGroup = (id) => readIfAny("GET groups/{id}", id);

/** @param {GroupRequest} group */
function groupFields(group) {
  const name = h("input", {
    name: "name",
    value: group.name,
    maxlength: MAX_CHARACTERS,
    autocomplete: "off",
  });
  const boxes = RULES.map(([rule, label, hint]) => {
    const box = checkbox(rule, label, hint);
    present(box.querySelector("input")).checked = Boolean(group[rule]);
    return box;
  });
  return [h("label.field", {}, "Name, which members are shown", name), boxes];
}

/** @param {FormValues} values @returns {GroupRequest} */
const groupIn = (values) => ({
  name: values.name.trim() || null,
  ...Object.fromEntries(RULES.map(([rule]) => [rule, rule in values])),
});

export function makeGroup() {
  /** @param {FormValues} values */
  const make = async (values) => {
    const id = values.id.trim();
    if (!id) throw new Mistake("Type the group's id first.");
    // The same request would replace the rules of a group that exists, and so could open a closed one.
    if (await readGroup(id)) throw new Mistake("A group already has that id.");
    await request("PUT groups/{id}", { ids: [id], body: groupIn(values) });
    navigate(groupPath(id), { notice: "The group is made." });
  };
  const id = h("input", {
    name: "id",
    placeholder: "school:north",
    maxlength: MAX_CHARACTERS,
    ...EXACT_TEXT,
  });
  openDialog(
    "New group",
    form(
      make,
      h("label.field", {}, "Id, which cannot be changed", id),
      groupFields({ chat: true, may_organise: true }),
      formFoot("Make the group"),
    ),
  );
}

/** Reads the group afresh, so that saving does not undo a change made since the page loaded. @param {Named} shown */
export async function editGroup({ id }) {
  const group = await readGroup(id);
  if (!group) throw new Mistake("This group has been deleted.");
  /** @param {FormValues} values */
  const save = (values) => carryOut("PUT groups/{id}", { ids: [id], body: groupIn(values) }, "Saved.");
  openDialog(
    "Edit this group",
    h("p", {}, nameAndId(group)),
    form(save, groupFields(group), formFoot("Save")),
  );
}

/** @param {AdminGroup} group */
export function deleteGroup(group) {
  const losses = [
    !group.chat && "chat",
    !group.may_organise && "organise",
    group.closed && "be seen and met by outsiders",
  ].filter((loss) => loss !== false);
  confirmAction({
    title: "Delete this group?",
    text: [
      [nameAndId(group), ` has ${count(group.players, "member")}.`],
      "Members leave it at once, and keep their accounts, games and ratings.",
      losses.length > 0 &&
        `Unless another of their groups forbids it, they can then ${new Intl.ListFormat("en").format(losses)}.`,
    ],
    verb: "Delete the group",
    action: async () => {
      await request("DELETE groups/{id}", { ids: [group.id] });
      navigate("/admin/groups", { replace: true, notice: "The group is deleted." });
    },
  });
}

/**
 * The server replaces all of a player's groups at once, so they are read just before. That read also keeps a
 * mistyped id from registering a new player.
 * @param {string} playerId @param {(groups: string[]) => string[]} change @param {string} notice
 */
async function regroup(playerId, change, notice) {
  const player = playerId && (await readPlayer(playerId));
  if (!player) throw new Mistake("No player has that id.");
  const groups = change(present(player.groups));
  await carryOut("PUT players/{id}", { ids: [playerId], body: { groups } }, notice);
}

/** @param {string} playerId @param {string} groupId */
const join = (playerId, groupId) =>
  regroup(playerId, (groups) => [...groups, groupId], "Added to the group.");

/** @param {string} groupId */
export function addMember(groupId) {
  openDialog(
    "Add a member",
    form(
      ({ player }) => join(player.trim(), groupId),
      h("label.field", {}, "The player's id", h("input", { name: "player", required: true, ...EXACT_TEXT })),
      h("p.muted", {}, "To add many at once, upload a list under Players."),
      formFoot("Add"),
    ),
  );
}

/** @param {Named} player */
export async function addToGroup(player) {
  const input = await groupInput({ required: true });
  if (!input) throw new Mistake("There are no groups yet. Make one under Groups.");
  openDialog(
    "Add to a group",
    h("p", {}, nameAndId(player)),
    form(
      ({ group }) => join(player.id, group.trim()),
      h("label.field", {}, "The group's id", input),
      formFoot("Add"),
    ),
  );
}

/** @param {string} groupId @param {Named} player */
export function removeMember(groupId, player) {
  confirmAction({
    title: "Remove this member?",
    text: [
      [nameAndId(player), " leaves ", h("code", {}, groupId), " at once. Its rules no longer protect them."],
      "If your app's sign-in names this group for them, take it out there too, or they will return.",
    ],
    verb: "Remove",
    action: () =>
      regroup(player.id, (groups) => groups.filter((id) => id !== groupId), "Removed from the group."),
  });
}
