import { h } from "../dom.js";
import { button } from "../widgets.js";
import { ban, close } from "./acts.js";
import { closing, gamePath, openOrClosed, playerLink, timeMark, written } from "./parts.js";
/** @import { Report } from "api" */

export function reportsPage() {
  return openOrClosed("Reports", "reports", (report) => reportRow(report));
}

/** @param {Report} report */
export function reportRow(report, { offersBan = true } = {}) {
  const { player: id, player_name: name } = report;
  const isOpen = report.status === "open";
  return h(
    "article.list-row.report",
    {},
    h(
      "p",
      {},
      playerLink(id, name),
      h(
        "span.muted",
        {},
        " reported by ",
        playerLink(report.reporter, report.reporter_name),
        " · ",
        timeMark(report.created_at),
      ),
    ),
    h("blockquote", {}, written(report.text)),
    report.chat.map((line) =>
      h("p", {}, h("span.muted", {}, "Wrote ", timeMark(line.at), ": "), written(line.text)),
    ),
    closing(report),
    h(
      "div.deeds",
      {},
      report.game_id && h("a.button.plain", { href: gamePath(report.game_id) }, "Game"),
      isOpen && offersBan && button("Ban", () => ban({ id, name })),
      isOpen && button("Close", () => close(report, "report"), { symbol: "check" }),
    ),
  );
}
