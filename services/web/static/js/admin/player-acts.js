// What the admin can do to a player's account.
import { confirmAction, copy, openDialog } from "../dialogs.js";
import { download, h } from "../dom.js";
import { Mistake } from "../errors.js";
import { navigate } from "../router.js";
import { button, form, formFoot } from "../widgets.js";
import { SPEED_NAMES } from "../words.js";
import { carryOut, textField } from "./acts.js";
import { DOWNLOAD_PATIENCE_MS, readPlayer, request } from "./api.js";
import { EXACT_TEXT, nameAndId, playerPath, timeText } from "./parts.js";
/** @import { AdminPlayer, IssuedToken } from "api" */
/** @import { FormValues } from "../widgets.js" */

export function registerPlayer() {
  /** @param {FormValues} values */
  const register = async (values) => {
    const id = values.id.trim();
    if (!id) throw new Mistake("Type the player's id first.");
    // The same request would rename a player who exists.
    if (await readPlayer(id)) throw new Mistake("A player already has that id.");
    await request("PUT players/{id}", { ids: [id], body: { name: values.name.trim() || undefined } });
    navigate(playerPath(id), { notice: "The player is registered." });
  };
  const id = h("label.field", {}, "Id, as your app knows them", h("input", { name: "id", ...EXACT_TEXT }));
  openDialog("Register a player", form(register, id, textField("Name", "name"), formFoot("Register")));
}

/** @param {AdminPlayer} player */
export function openAccountMenu(player) {
  /** @param {string} label @param {(player: AdminPlayer) => unknown} act */
  const item = (label, act, kind = "plain") =>
    button(
      label,
      async () => {
        await act(player);
        dialog.close();
      },
      { kind },
    );
  const dialog = openDialog(
    "This account",
    h("p", {}, nameAndId(player)),
    h(
      "div.account-acts",
      {},
      item("Edit name or rating", edit),
      item("Download their data", exportData),
      item("Make a token", issueToken),
      item("Revoke their tokens", revokeTokens),
      item("Delete the account", deleteAccount, "danger"),
    ),
  );
}

/** @param {AdminPlayer} player */
function edit({ id, name }) {
  /** @param {FormValues} values */
  const save = (values) => {
    const ratings = values.rating ? { [values.speed]: Number(values.rating) } : undefined;
    return carryOut("PUT players/{id}", { ids: [id], body: { name: values.name, ratings } }, "Saved.");
  };
  const speeds = Object.entries(SPEED_NAMES).map(([value, text]) => h("option", { value }, text));
  const rating = h("input", { type: "number", name: "rating", min: 0, max: 4_000 });
  openDialog(
    "Change this player",
    form(
      save,
      textField("Name", "name", name),
      h("label.field", {}, "Speed", h("select", { name: "speed" }, speeds)),
      h("label.field", {}, "A new rating in that speed, if any", rating),
      formFoot("Save"),
    ),
  );
}

/** @param {AdminPlayer} player */
async function exportData({ id }) {
  const data = await request("GET players/{id}/export", { ids: [id], patienceMs: DOWNLOAD_PATIENCE_MS });
  download("player.json", JSON.stringify(data), "application/json");
}

/** @param {AdminPlayer} player */
async function issueToken(player) {
  /** @type {IssuedToken} */
  const { token, expires_at } = await request("POST players/{id}/tokens", { ids: [player.id], body: {} });
  const link = `${location.origin}/#token=${token}`;
  openDialog(
    "A new token",
    h(
      "p",
      {},
      "Whoever has it plays as ",
      nameAndId(player),
      ` until ${timeText(expires_at)}. It is shown only now.`,
    ),
    h("input", { readonly: true, value: token, "aria-label": "Token" }),
    h(
      "div.row",
      {},
      button("Copy the token", () => copy(token, "Token")),
      button("Copy a sign-in link", () => copy(link, "Link")),
    ),
  );
}

/** @param {AdminPlayer} player */
function revokeTokens(player) {
  confirmAction({
    title: "Revoke their tokens?",
    text: [
      [nameAndId(player), " is signed out everywhere. Their games and clocks go on."],
      player.guest && "A guest has no other way back in, unless you make them a token.",
    ],
    verb: "Revoke",
    action: () => carryOut("DELETE players/{id}/tokens", { ids: [player.id] }, "Their tokens are revoked."),
  });
}

/** @param {AdminPlayer} player */
function deleteAccount(player) {
  confirmAction({
    title: "Delete this account?",
    text: [
      [nameAndId(player), " loses their ratings, and their name comes off their past games."],
      "Their live games are resigned. This cannot be undone.",
    ],
    verb: "Delete for good",
    action: () => carryOut("DELETE players/{id}", { ids: [player.id] }, "The account is deleted."),
  });
}
