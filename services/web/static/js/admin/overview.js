import { h, redraw } from "../dom.js";
import { nothing } from "../lists.js";
import { setTitle } from "../notices.js";
import { durationText } from "../words.js";
import { liveGraph } from "./graph.js";
import { live } from "./live.js";
import { card, numberText, table } from "./parts.js";
import { statusCards } from "./status.js";
/** @import { LiveFigures, Queue } from "api" */
/** @import { Visit } from "../router.js" */
/** @import { Graph } from "./graph.js" */

/** @type {Graph[]} */
const GRAPHS = [
  { title: "Live games", figure: "games" },
  { title: "Moves a second", figure: "movesPerS" },
  { title: "Mean move delay", figure: "meanMs", unit: "ms", second: { figure: "p99Ms", name: "p99 ≤" } },
  { title: "Seekers", figure: "seekers" },
  { title: "Work due", figure: "due" },
  { title: "Longest wait", figure: "waitMs", unit: "ms" },
];

/** @param {Visit} visit */
export function overviewPage({ signal }) {
  setTitle("Overview");
  const graphs = GRAPHS.map(liveGraph);
  const queues = h("div");
  const show = () => {
    graphs.forEach((graph) => graph.show(live.samples));
    redraw(queues, live.queues, () =>
      live.queues ? queueTable(live.queues) : nothing("Not known just now."),
    );
  };
  show();
  live.addEventListener("change", show, { signal });
  const { findings, processes, storage } = statusCards(signal);
  return h(
    "div.view",
    {},
    h("h1.visually-hidden", {}, "Overview"),
    findings,
    h(
      "div.graphs",
      {},
      graphs.map((graph) => graph.element),
    ),
    h(
      "div.halves",
      {},
      h("div.stack", {}, card("Queues", queues), card("Processes", processes)),
      card("Storage", storage),
    ),
  );
}

/** @param {LiveFigures["queues"]} queues */
function queueTable(queues) {
  /** @param {[string, Queue]} entry */
  const row = ([kind, { filed, due, oldest_wait_ms }]) => [
    kind,
    numberText(filed),
    numberText(due),
    due ? durationText(oldest_wait_ms) : "–",
  ];
  const filled = Object.entries(queues).filter(([, { filed }]) => filed);
  if (!filled.length) return nothing("All are empty.");
  return [
    table(["Kind", "Filed", "Due", "Longest wait"], filled.map(row)),
    h("p.muted.footnote", {}, "The others are empty."),
  ];
}
