import { openDialog } from "../dialogs.js";
import { h } from "../dom.js";
import { loadInto } from "../lists.js";
import { client } from "../session.js";
import { timeFigures } from "./time-figures.js";
/** @import { Game } from "api" */

/** @param {Game} game */
export function openTimeAccount(game) {
  const content = h("div.stack");
  openDialog("Where the time went", content);
  loadInto(content, async () => timeFigures(game, await client.request("GET", `/v1/games/${game.id}/times`)));
}
