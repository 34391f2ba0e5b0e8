// Where on the screen a notice can stand without covering anything that matters. No DOM here.

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Box */

// A notice needs at least `least`, and gains nothing beyond `most`.
const WIDTH_PX = { least: 220, most: 520 };
const HEIGHT_PX = { least: 38, most: 150 };
// A box that is less tall than this holds only one compact notice.
export const CRAMPED_BELOW_PX = 120;

/**
 * Returns the roomiest box on the screen that overlaps no obstacle, or null if none is large enough.
 * Of equally good boxes it returns the highest.
 * @param {number} width @param {number} height @param {Box[]} obstacles @returns {Box | null}
 */
export function freeArea(width, height, obstacles) {
  /** @param {number} size @param {number[]} edges */
  const within = (size, edges) => [0, size, ...edges.filter((edge) => edge > 0 && edge < size)];
  const xs = within(
    width,
    obstacles.flatMap(({ left, right }) => [left, right]),
  );
  const ys = within(
    height,
    obstacles.flatMap(({ top, bottom }) => [top, bottom]),
  ).sort((a, b) => a - b);
  /** @param {number[]} edges @param {number} least */
  const spans = (edges, least) =>
    edges.flatMap((from) => edges.filter((to) => to - from >= least).map((to) => [from, to]));
  let [best, bestRoom] = [/** @type {Box | null} */ (null), 0];
  for (const [top, bottom] of spans(ys, HEIGHT_PX.least))
    for (const [left, right] of spans(xs, WIDTH_PX.least)) {
      const usedHeight = bottom - top < CRAMPED_BELOW_PX ? HEIGHT_PX.least : bottom - top;
      const room = Math.min(right - left, WIDTH_PX.most) * Math.min(usedHeight, HEIGHT_PX.most);
      /** @param {Box} box */
      const overlaps = (box) => box.left < right && box.right > left && box.top < bottom && box.bottom > top;
      if (room > bestRoom && !obstacles.some(overlaps))
        [best, bestRoom] = [{ left, top, right, bottom }, room];
    }
  return best;
}
