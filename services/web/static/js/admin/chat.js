import { h } from "../dom.js";
import { button } from "../widgets.js";
import { deleteLine } from "./acts.js";
import { timeMark, written } from "./parts.js";
/** @import { ChatLine } from "api" */
/** @import { Child } from "../dom.js" */

/**
 * Returns the row for a line of chat. `source` names its author, or the game in which it was written.
 * @param {string} gameId @param {ChatLine} line @param {Child} source
 */
export function chatRow(gameId, line, source) {
  return h(
    "div.list-row.said",
    {},
    h(
      "div.words",
      {},
      h("span", {}, written(line.text)),
      h("span.muted", {}, source, " · ", timeMark(line.at)),
    ),
    button("Delete", () => deleteLine(gameId, line)),
  );
}
