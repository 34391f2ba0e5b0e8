// What an invitation, by room or by challenge, asks a player to agree to.
import { opposite, readFen } from "../board/position.js";
import { diagram } from "../board/view.js";
import { h } from "../dom.js";
import { tags } from "../game/about.js";
/** @import { Settings } from "api" */
/** @import { Child } from "../dom.js" */

/**
 * Describes the game on offer. `settings.color` is the host's colour.
 * @param {Settings} settings @param {{ isHost: boolean }} reader
 */
export function terms(settings, { isHost }) {
  const chosen = settings.color === "random" ? null : isHost ? settings.color : opposite(settings.color);
  const start =
    settings.fen &&
    `${settings.fen.split(" ")[1] === "w" ? "White" : "Black"} moves first, from this position.`;
  return [
    tags(settings),
    h("p.muted", {}, chosen ? `You play the ${chosen} pieces. ` : "Colours are drawn by lot. ", start),
    settings.fen &&
      diagram(readFen(settings.fen), "The starting position", { orientation: chosen ?? "white" }),
  ];
}

/** @param {string} text @param {Child} cancel */
export const waitingLine = (text, cancel) =>
  h("div.foot", {}, h("div.seeking", {}, h("span.spinner"), h("span", {}, text), cancel));
