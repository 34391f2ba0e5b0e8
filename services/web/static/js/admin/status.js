// The overview's cards that show what `arbiter status` finds.
import { h, redraw } from "../dom.js";
import { errorWords } from "../errors.js";
import { icon } from "../icons.js";
import { nothing } from "../lists.js";
import { capital, count } from "../words.js";
import { read, repeat } from "./api.js";
import { live } from "./live.js";
import { facts, numberText } from "./parts.js";

const EVERY_MS = 5_000;

export function statusCards(signal) {
  const [findings, processes, storage] = [h("div", { role: "status" }), h("div"), h("div")];
  const unknown = () => nothing("Not known just now.");
  let [status, failure] = [null, null];

  function show() {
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
      [status, failure] = [await read("status"), null];
    } catch (error) {
      [status, failure] = [null, errorWords(error)];
    }
    show();
  }

  show();
  // Sampling notices a silent server first. "Nothing is wrong" must not stand until `refresh` times out.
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

/** Sums up a status as [level, headline, lines]. */
function findingsIn({ problems, archive, feed, redis }) {
  const risks = redis.flatMap(({ address, risks }) => risks.map((risk) => `Redis at ${address}: ${risk}`));
  const warnings = [archive.warning, feed.warning, ...risks].filter(Boolean).map(capital);
  if (problems.length) {
    const lines = [...problems.map(capital), ...warnings.map((warning) => `Warning: ${warning}`)];
    return ["bad", count(problems.length, "problem"), lines];
  }
  return warnings.length
    ? ["warned", count(warnings.length, "warning"), warnings]
    : ["good", "Nothing is wrong", []];
}

function findingsCard(level, headline, lines) {
  return h(
    `section.card.findings.${level}`,
    {},
    h("span.badge", { "aria-hidden": "true" }, { good: icon("check"), unknown: "?" }[level] ?? "!"),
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

function storageFacts({ redis, topology, format, players, games_in_redis, archive, feed }) {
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
