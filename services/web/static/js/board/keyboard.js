// Keys on a board. The arrows or a square's name ("e", "4") go to a square, Enter or Space taps it, and
// Escape puts the piece down.
import { closestTo } from "../clicks.js";
import { FILES } from "./position.js";
/** @import { BoardView } from "./view.js" */

/** @type {Record<string, [columns: number, rows: number]>} */
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Event} event */
const squareOf = (event) => closestTo(event, ".square")?.getAttribute("data-square");

/** @param {BoardView} view @param {{ tap(square: string): void, cancel(): void }} hand */
export function listenToKeys(view, { tap, cancel }) {
  let current = "e2";
  view.cell(current).tabIndex = 0;

  /** @param {string | null | undefined} square */
  const goTo = (square) => {
    if (!square) return;
    view.cell(current).tabIndex = -1;
    current = square;
    view.cell(current).tabIndex = 0;
    view.cell(current).focus();
  };

  /** @param {string} key */
  const actionFor = (key) => {
    const [column, row] = view.placeOf(current);
    if (key in STEPS) return () => goTo(view.squareIn(column + STEPS[key][0], row + STEPS[key][1]));
    if (key.length === 1 && FILES.includes(key)) return () => goTo(key + current[1]);
    if (/^[1-8]$/.test(key)) return () => goTo(current[0] + key);
    if (key === "Enter" || key === " ") return () => tap(current);
    return key === "Escape" && cancel;
  };

  view.grid.addEventListener("keydown", (event) => {
    const action = !event.ctrlKey && !event.metaKey && !event.altKey && actionFor(event.key);
    if (!action) return;
    event.preventDefault();
    action();
  });
  view.grid.addEventListener("focusin", (event) => squareOf(event) !== current && goTo(squareOf(event)));
  // A click leaves the focus off the board, so that the arrows go on stepping through the moves.
  view.grid.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const focused = document.activeElement;
    if (focused instanceof HTMLElement && !focused.closest(".promotion")) focused.blur();
  });
  // A screen reader's click may come without a pointer.
  view.grid.addEventListener("click", (event) => {
    const square = squareOf(event);
    if (event.detail === 0 && !event.pointerType && square) tap(square);
  });
}
