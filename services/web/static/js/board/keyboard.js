// Keys on a board: the arrows or a square's name ("e", "4") go to a square, Enter or Space taps it, Escape lets go.
import { FILES } from "./position.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function listenToKeys(view, { tap, cancel }) {
  let current = "e2";
  view.cell(current).tabIndex = 0;

  const goTo = (square) => {
    if (!square) return;
    view.cell(current).tabIndex = -1;
    current = square;
    view.cell(current).tabIndex = 0;
    view.cell(current).focus();
  };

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
  view.grid.addEventListener(
    "focusin",
    ({ target }) => target.dataset.square !== current && goTo(target.dataset.square),
  );
  // A click leaves the focus off the board, so that the arrows go on stepping through the moves.
  view.grid.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (!document.activeElement.closest(".promotion")) document.activeElement.blur();
  });
  // A screen reader's click may come without a pointer.
  view.grid.addEventListener("click", ({ detail, pointerType, target }) => {
    const square = target.closest(".square")?.dataset.square;
    if (detail === 0 && !pointerType && square) tap(square);
  });
}
