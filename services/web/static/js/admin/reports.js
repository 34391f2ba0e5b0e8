import { h } from "../dom.js";
import { queryValue } from "../place.js";
import { button, column, listCard } from "../widgets.js";
import { ban, closeReport } from "./acts.js";
import { byWhom, gamePath, pagedList, playerLink, statusTabs, timeMark, timeText, written } from "./parts.js";
/** @import { Report } from "api" */

export async function reportsPage() {
  const status = queryValue("status") ?? "open";
  const tools = statusTabs(
    [
      ["open", "Open"],
      ["closed", "Closed"],
    ],
    status,
  );
  const reports = await pagedList(
    "reports",
    { status },
    (report) => reportRow(report),
    `No report is ${status}.`,
  );
  return column({ title: "Reports", tools }, listCard(null, reports));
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
    report.closed_at !== null &&
      h(
        "p.muted",
        {},
        [`Closed ${timeText(report.closed_at)} `, byWhom(report.moderator)],
        report.note && [": ", written(report.note)],
      ),
    h(
      "div.deeds",
      {},
      report.game_id && h("a.button.plain", { href: gamePath(report.game_id) }, "Game"),
      isOpen && offersBan && button("Ban", () => ban({ id, name })),
      isOpen && button("Close", () => closeReport(report), { symbol: "check" }),
    ),
  );
}
