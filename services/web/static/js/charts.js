import { h, svg } from "./dom.js";
import { present } from "./errors.js";

const GRID_STEPS = [1, 2, 5];

/**
 * Draws a line through `points`, which are [x, y] in rising x. Pointing at it reads out the nearest point.
 * @param {number[][]} points
 * @param {{ label: string, formatX(x: number): string, formatY?(y: number): string }} options
 */
export function lineChart(points, { label, formatX, formatY = String }) {
  const levels = gridLevels(points.map(([, y]) => y));
  const last = present(points.at(-1));
  const [firstX, lastX] = [points[0][0], last[0]];
  /** @param {number} x */
  const across = (x) => (lastX > firstX ? (100 * (x - firstX)) / (lastX - firstX) : 50);
  /** @param {number} y */
  const down = (y) => (100 * (levels[0] - y)) / (levels[0] - Math.min(...levels));
  /** @param {number[]} point */
  const place = ([x, y]) => `${across(x).toFixed(2)} ${down(y).toFixed(2)}`;
  const line = points.map(place).join("L");
  const [dot, reading] = [svg("path.dot"), h("strong")];
  /** @param {number[]} point */
  const read = (point) => {
    dot.setAttribute("d", `M${place(point)}h0.001`);
    reading.textContent = `${formatX(point[0])}: ${formatY(point[1])}`;
  };
  /** @param {PointerEvent} event */
  const onpointermove = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    /** @param {number[]} point */
    const distance = ([x]) => Math.abs(across(x) - (100 * (clientX - left)) / width);
    read(points.reduce((a, b) => (distance(b) <= distance(a) ? b : a)));
  };
  const plot = svg(
    "svg",
    {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      onpointermove,
      onpointerleave: () => read(last),
    },
    svg("path.grid", { d: levels.map((y) => `M0 ${down(y)}H100`).join("") }),
    svg("path.area", { d: `M${across(firstX)} 100L${line}V100z` }),
    svg("path.line", { d: `M${line}` }),
    dot,
  );
  read(last);
  return h(
    "div.chart",
    { role: "img", "aria-label": label },
    h(
      "div.levels",
      {},
      levels.map((y) => h("span", {}, formatY(y))),
    ),
    plot,
    h("div.legend", {}, h("span", {}, formatX(firstX)), reading),
  );
}

/** Returns round numbers that enclose the values, from the top down. @param {number[]} values */
export function gridLevels(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * (GRID_STEPS.find((factor) => factor * power >= rough) ?? 10);
  const bottom = Math.floor(low / step);
  const top = Math.max(bottom + 1, Math.ceil(high / step));
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}
