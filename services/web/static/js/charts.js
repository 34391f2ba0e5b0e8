import { h, svg } from "./dom.js";

const GRID_STEPS = [1, 2, 5, 10];

/** A line through `points`, which are [x, y] in rising x. Pointing at it reads out the nearest. */
export function lineChart(points, { label, formatX, formatY = String }) {
  const levels = gridLevels(points.map(([, y]) => y));
  const [firstX, lastX] = [points[0][0], points.at(-1)[0]];
  const across = (x) => (lastX > firstX ? (100 * (x - firstX)) / (lastX - firstX) : 50);
  const down = (y) => (100 * (levels[0] - y)) / (levels[0] - levels.at(-1));
  const place = ([x, y]) => `${across(x).toFixed(2)} ${down(y).toFixed(2)}`;
  const line = points.map(place).join("L");
  const [dot, reading] = [svg("path.dot"), h("strong")];
  const read = (point) => {
    dot.setAttribute("d", `M${place(point)}h0.001`);
    reading.textContent = `${formatX(point[0])}: ${formatY(point[1])}`;
  };
  const onpointermove = ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    const distance = ([x]) => Math.abs(across(x) - (100 * (clientX - left)) / width);
    read(points.reduce((a, b) => (distance(b) <= distance(a) ? b : a)));
  };
  const plot = svg(
    "svg",
    {
      viewBox: "0 0 100 100",
      preserveAspectRatio: "none",
      onpointermove,
      onpointerleave: () => read(points.at(-1)),
    },
    svg("path.grid", { d: levels.map((y) => `M0 ${down(y)}H100`).join("") }),
    svg("path.area", { d: `M${across(firstX)} 100L${line}V100z` }),
    svg("path.line", { d: `M${line}` }),
    dot,
  );
  read(points.at(-1));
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

/** Round values that enclose these, from the top down. */
export function gridLevels(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (high - low) / 4);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * GRID_STEPS.find((factor) => factor * power >= rough);
  const bottom = Math.floor(low / step);
  const top = Math.max(bottom + 1, Math.ceil(high / step));
  return Array.from({ length: top - bottom + 1 }, (_, index) => (top - index) * step);
}
