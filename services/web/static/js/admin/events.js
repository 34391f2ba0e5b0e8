// The event feed, from the moment at which the view is opened.
import { h } from "../dom.js";
import { errorWords } from "../errors.js";
import { nothing } from "../lists.js";
import { column, listCard } from "../widgets.js";
import { MOST_EVENTS, feed } from "./feed.js";
import { timeMark } from "./parts.js";
/** @import { FeedPage } from "api" */
/** @import { Visit } from "../router.js" */

const AS_USUAL = "What happens from now on is listed here, newest first.";
const BEHIND = "Events come faster than this view reads them, so some are left out.";

/** @param {Visit} visit */
export function eventsPage({ signal }) {
  const [rows, note] = [h("div"), nothing(AS_USUAL)];
  /** @param {FeedPage["events"]} events */
  function add(events) {
    rows.prepend(...events.toReversed().map(eventRow));
    [...rows.children].slice(MOST_EVENTS).forEach((row) => row.remove());
    note.textContent = events.length === MOST_EVENTS ? BEHIND : AS_USUAL;
  }
  /** @param {Event} news */
  const detailOf = (news) => /** @type {CustomEvent} */ (news).detail;
  feed.addEventListener("events", (news) => add(detailOf(news)), { signal });
  feed.addEventListener("failed", (news) => (note.textContent = errorWords(detailOf(news))), { signal });
  return column({ title: "Events" }, listCard(null, note, rows));
}

/** @param {FeedPage["events"][number]} event */
const eventRow = ({ type, timestamp, data }) =>
  h(
    "details.event",
    {},
    h("summary", {}, h("code", {}, type), " ", h("span.muted", {}, timeMark(Date.parse(timestamp)))),
    h("pre", { tabindex: 0 }, JSON.stringify(data, null, 2)),
  );
