// A graph of live figures. Where a figure was not known the line breaks.
import { gridLevels } from "../charts.js";
import { fill, h, svg } from "../dom.js";
import { GAP_MS, KEPT_MS } from "./live.js";
import { numberText } from "./parts.js";
/** @import { Figure, Sample } from "./live.js" */

/** @typedef {{ figure: Figure, name: string }} SecondLine */
/** @typedef {{ title: string, figure: Figure, unit?: string, second?: SecondLine }} Graph */

const SHORTEST_SPAN_MS = 60_000;

/**
 * Splits `samples` into the unbroken stretches through which `figure` was known.
 * @param {Sample[]} samples @param {Figure} figure
 */
export function stretchesOf(samples, figure) {
  /** @type {Sample[][]} */
  const stretches = [];
  samples.forEach((sample, index) => {
    if (sample[figure] == null) return;
    const before = samples[index - 1];
    if (before?.[figure] == null || sample.at - before.at > GAP_MS) stretches.push([]);
    stretches[stretches.length - 1].push(sample);
  });
  return stretches;
}

/**
 * Returns a graph of `figure`, and of any `second` figure. Pointing at a moment reads out its values.
 * @param {Graph} graph
 */
export function liveGraph({ title, figure, unit, second }) {
  const [value, aside, levels, start, moment] = ["strong", "span.aside", "div.levels", "span", "span"].map(
    (tag) => h(tag),
  );
  const [grid, area, line, secondLine, dot] = ["grid", "area", "line", "line.second", "dot"].map((kind) =>
    svg(`path.${kind}`),
  );
  const drawn = second ? [figure, second.figure] : [figure];
  /** @type {Sample[]} */
  let samples = [];
  /** The pointer's place, in hundredths of the graph's width. @type {number | null} */
  let pointedAt = null;
  /** @param {number | null} share */
  const point = (share) => {
    pointedAt = share;
    show(samples);
  };
  /** @param {PointerEvent} event */
  const onpointermove = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    point((100 * (clientX - left)) / width);
  };
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", onpointermove, onpointerleave: () => point(null) },
    [grid, area, secondLine, line, dot],
  );

  /** @param {Sample[]} latest */
  function show(latest) {
    samples = latest;
    const now = Date.now();
    const spanMs = Math.min(KEPT_MS, Math.max(SHORTEST_SPAN_MS, now - (samples[0]?.at ?? now)));
    const marks = gridLevels([0, ...samples.flatMap((one) => drawn.map((name) => one[name] ?? 0))]);
    /** @param {Sample} sample */
    const across = ({ at }) => Math.max(0, 100 - (100 * (now - at)) / spanMs);
    const down = (y = 0) => 100 - (100 * y) / marks[0];
    /** @param {Sample} sample @param {Figure} name */
    const place = (sample, name) => `${across(sample).toFixed(2)} ${down(sample[name]).toFixed(2)}`;
    // The tiny step at the end of a trace makes a lone sample show as a dot.
    /** @param {Sample[]} stretch @param {Figure} name */
    const trace = (stretch, name) => `${stretch.map((sample) => place(sample, name)).join("L")}h0.001`;
    /** @param {Figure} name */
    const path = (name) => stretchesOf(samples, name).map((stretch) => `M${trace(stretch, name)}`);
    /** @param {Sample[]} stretch */
    const shade = (stretch) => `M${across(stretch[0])} 100L${trace(stretch, figure)}V100z`;
    grid.setAttribute("d", marks.map((y) => `M0 ${down(y)}H100`).join(""));
    line.setAttribute("d", path(figure).join(""));
    area.setAttribute("d", stretchesOf(samples, figure).map(shade).join(""));
    if (second) secondLine.setAttribute("d", path(second.figure).join(""));
    fill(
      levels,
      marks.map((y) => h("span", {}, y.toLocaleString("en", { notation: "compact" }))),
    );
    start.textContent = `${Number((spanMs / 60_000).toFixed(1))} min ago`;

    const at = now - (spanMs * (100 - (pointedAt ?? 100))) / 100;
    /** @param {Sample} sample */
    const distance = (sample) => Math.abs(sample.at - at);
    const [read = { at }] = samples
      .filter((one) => distance(one) <= GAP_MS)
      .sort((a, b) => distance(a) - distance(b));
    const isKnown = read[figure] != null;
    fill(value, isKnown ? [numberText(read[figure]), unit && h("small", {}, ` ${unit}`)] : "–");
    fill(aside, second && isKnown && `${second.name} ${numberText(read[second.figure])} ${unit}`);
    dot.setAttribute("d", isKnown ? `M${place(read, figure)}h0.001` : "");
    moment.textContent = pointedAt === null ? "now" : new Date(read.at).toLocaleTimeString("en-GB");
  }

  const element = h(
    "section.card.graph",
    { "aria-label": title },
    h("h2", {}, title),
    h("p", {}, value, aside),
    h("div.chart", { "aria-hidden": "true" }, levels, plot, h("div.legend", {}, start, moment)),
  );
  return { element, show };
}
