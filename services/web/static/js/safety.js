// Blocking and reporting a player.
import { confirmAction, openDialog } from "./dialogs.js";
import { h } from "./dom.js";
import { Mistake } from "./errors.js";
import { tell } from "./news.js";
import { toast } from "./notices.js";
import { withQuery } from "./lists.js";
import { requestAsPlayer } from "./session.js";
import { button, form, formFoot } from "./widgets.js";
/** @import { Block, BlocksPage } from "api" */
/** @import { FormValues } from "./widgets.js" */

/** @typedef {{ id: string, name: string }} Named */

const MAX_REPORT_CHARACTERS = 2_000;
/** @param {string} id */
const blockPath = (id) => `/v1/me/blocks/${encodeURIComponent(id)}`;

/** @param {{ id: string }} player */
export const unblock = ({ id }) => requestAsPlayer("DELETE", blockPath(id)).then(() => tell("blocks"));

/** @returns {Promise<Block[]>} */
export async function blockedPlayers() {
  const all = [];
  let cursor = null;
  do {
    /** @type {BlocksPage} */
    const { blocks, next } = await requestAsPlayer("GET", withQuery("/v1/me/blocks", { cursor, limit: 100 }));
    all.push(...blocks);
    cursor = next;
  } while (cursor);
  return all;
}

/** @param {Named} player */
export function confirmBlock(player) {
  confirmAction({
    title: "Block this player?",
    text: [
      [
        "You and ",
        h("bdi", {}, player.name),
        " will not be paired, and cannot challenge or write to each other.",
      ],
      "A game in progress goes on, and a tournament may still pair you. You can undo this in Settings.",
    ],
    verb: "Block",
    action: async () => {
      await requestAsPlayer("PUT", blockPath(player.id));
      toast(h("bdi", {}, player.name), " is blocked.");
      tell("blocks");
    },
  });
}

/** @param {Named} player @param {string} [gameId] */
export function openReport(player, gameId) {
  /** @param {FormValues} values */
  const send = async ({ text }) => {
    if (!text.trim()) throw new Mistake("Say what happened.");
    await requestAsPlayer("POST", "/v1/reports", { player: player.id, game_id: gameId, text });
    dialog.close();
    toast("Thank you. The operator has your report.");
  };
  const field = h("textarea", { name: "text", maxlength: MAX_REPORT_CHARACTERS, autofocus: true });
  const dialog = openDialog(
    "Report this player",
    h("p.muted", {}, "It goes to the operator of this server. ", h("bdi", {}, player.name), " is not told."),
    form(send, h("label.field", {}, "What happened?", field), formFoot("Send the report")),
  );
}

/** @param {Named} player @param {string} gameId */
export function openSafetyMenu(player, gameId) {
  /** @param {() => void} next */
  const choose = (next) => () => {
    dialog.close();
    next();
  };
  const dialog = openDialog(
    player.name,
    h(
      "div.row",
      {},
      button(
        "Block",
        choose(() => confirmBlock(player)),
        { symbol: "block" },
      ),
      button(
        "Report",
        choose(() => openReport(player, gameId)),
        { symbol: "flag" },
      ),
    ),
  );
}
