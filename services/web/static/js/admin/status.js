// The overview's cards that show what `arbiter status` finds.
import { h, redraw } from "../dom.js";
import { errorWords } from "../errors.js";
import { icon } from "../icons.js";
import { nothing } from "../lists.js";
import { capital, count } from "../words.js";
import { repeat, request } from "./api.js";
import { live } from "./live.js";
import { facts, numberText } from "./parts.js";
/** @import { Process, RedisReport, Status } from "api" */

/** @typedef {[level: "good" | "warned" | "bad" | "unknown", headline: string, lines: string[]]} Findings */

const EVERY_MS = 5_000;

/** @param {AbortSignal} signal */
export function statusCards(signal) {
  const [findings, processes, storage] = [h("div", { role: "status" }), h("div"), h("div")];
  const unknown = () => nothing("Not known just now.");
  /** @type {Status | null} */
  let status = null;
  let failure = "";

  function show() {
    /** @type {Findings} */
    const found = status
      ? findingsIn(status)
      : ["unknown", failure ? "Status unknown" : "Checking…", failure ? [failure] : []];
    redraw(findings, found, () => findingsCard(...found));
    const running = status?.processes.map(({ host, pid, version, roles }) => ({ host, pid, version, roles }));
    redraw(processes, [running], () => (running ? running.map(processRow) : unknown()));
    const stored = status && storageFacts(status);
    redraw(storage, stored, () => (stored ? facts(stored) : unknown()));
  }

  async function refresh() {
    try {
      status = await request("GET status");
      failure = "";
    } catch (error) {
      [status, failure] = [null, errorWords(error)];
    }
    show();
  }

  show();
  // The live graphs notice a silent server long before `refresh` times out. Without this listener, the card
  // would go on saying "Nothing is wrong" meanwhile.
  live.addEventListener(
    "away",
    () => {
      [status, failure] = [null, "The server did not answer."];
      show();
    },
    { signal },
  );
  refresh().then(() => repeat(EVERY_MS, signal, refresh));
  return { findings, processes, storage };
}

/** @param {Status} status @returns {Findings} */
export function findingsIn({ problems, archive, feed, redis }) {
  const risks = redis.flatMap(({ address, risks }) => risks.map((risk) => `Redis at ${address}: ${risk}`));
  const warnings = [archive.warning, feed.warning, ...risks].filter((text) => text !== null).map(capital);
  if (problems.length) {
    const lines = [...problems.map(capital), ...warnings.map((warning) => `Warning: ${warning}`)];
    return ["bad", count(problems.length, "problem"), lines];
  }
  return warnings.length
    ? ["warned", count(warnings.length, "warning"), warnings]
    : ["good", "Nothing is wrong", []];
}

/** @param {Findings[0]} level @param {string} headline @param {string[]} lines */
function findingsCard(level, headline, lines) {
  return h(
    `section.card.findings.${level}`,
    {},
    h(
      "span.badge",
      { "aria-hidden": "true" },
      { good: icon("check"), warned: "!", bad: "!", unknown: "?" }[level],
    ),
    h(
      "div",
      {},
      h("h2", {}, headline),
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
    ),
  );
}

/** @param {Pick<Process, "host" | "pid" | "version" | "roles">} process */
function processRow({ host, pid, version, roles }) {
  return h(
    "div.process",
    {},
    h("p", {}, h("strong", {}, host), h("span.muted", {}, ` pid ${pid} · version ${version}`)),
    h(
      "ul.tags",
      {},
      roles.map((role) => h("li", {}, role)),
    ),
  );
}

/** @param {Status} status */
function storageFacts({ redis, topology, format, players, games_in_redis, archive, feed }) {
  /** @param {RedisReport} report */
  const redisFact = ({ address, state, version, memory_bytes }) => [
    `Redis at ${address}`,
    state === "down"
      ? "down"
      : `${version}, ${numberText(memory_bytes / 1e6)} MB, ${state === "alone" ? "no replica" : state}`,
  ];
  return [
    ...redis.map(redisFact),
    ["Topology", topology],
    ["Stored format", format],
    ["Players", numberText(players)],
    ["Games in Redis", numberText(games_in_redis)],
    ["Archive", archive.database ?? "none"],
    ["Games archived", numberText(archive.games)],
    ["Games to archive", numberText(archive.backlog)],
    ["Events waiting for the feed", numberText(feed.backlog)],
  ];
}
