import { h } from "../dom.js";
import { icon } from "../icons.js";
import { client } from "../session.js";
import { dayText } from "../words.js";
/** @import { IconName } from "../icons.js" */

const DAY_MS = 86_400_000;
const DAYS_KEPT = 365;

/** @param {string} date */
export const daysAgo = (date) => Math.floor((client.now() - Date.parse(date)) / DAY_MS);

/** @param {string} date */
export function calendar(date) {
  const dayMs = Date.parse(date);
  /** @param {number} days @param {IconName} symbol @param {string} label @param {boolean} exists */
  const link = (days, symbol, label, exists) => {
    const href = `/puzzle?date=${new Date(dayMs + days * DAY_MS).toISOString().slice(0, 10)}`;
    return h(
      "a.icon-button",
      exists ? { href, "aria-label": label, title: label } : { "aria-disabled": "true" },
      icon(symbol),
    );
  };
  const midnight = new Date(Math.ceil(client.now() / DAY_MS) * DAY_MS);
  const localTime = midnight.toLocaleTimeString([], { timeStyle: "short" });
  return [
    h(
      "div.calendar",
      {},
      link(-1, "previous", "The day before", daysAgo(date) < DAYS_KEPT),
      dayText(dayMs, { dateStyle: "long", timeZone: "UTC" }),
      link(1, "next", "The day after", daysAgo(date) > 0),
    ),
    h("p.muted.footnote", {}, `The day changes at midnight UTC, which is ${localTime} for you.`),
  ];
}
