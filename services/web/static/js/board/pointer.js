// Mouse, pen and finger on a board: a press, perhaps a drag, and a release.
/** @import { BoardView } from "./view.js" */

const DRAG_AFTER_PX = 4;

/**
 * `press` returns whether a piece is now in hand. If so, `release` follows, with null off the board.
 * @param {BoardView} view
 * @param {{ press(square: string): boolean, release(square: string | null): void, cancel(): void }} hand
 */
export function listenToPointer(view, { press, release, cancel }) {
  const { grid } = view;
  /**
   * @type {{ square: string, image?: HTMLElement, startX: number, startY: number, dragging: boolean } | null}
   */
  let held = null;

  /** @param {PointerEvent} event */
  const locate = ({ clientX, clientY }) => {
    const box = grid.getBoundingClientRect();
    const [x, y] = [((clientX - box.left) / box.width) * 8, ((clientY - box.top) / box.height) * 8];
    return { x, y, square: view.squareIn(Math.floor(x), Math.floor(y)) };
  };

  /** @param {string | null} square */
  const hover = (square) => {
    grid.querySelector(".hovered")?.classList.remove("hovered");
    if (square) view.cell(square).classList.add("hovered");
  };

  /**
   * Puts down the piece in hand, after `action` has perhaps given it a new square.
   * @param {() => void} action
   */
  const letGo = (action) => {
    const image = held?.image;
    held = null;
    hover(null);
    action();
    if (!image) return;
    image.style.transform = "";
    image.getBoundingClientRect(); // This lays the piece out in its place before sliding is switched back on.
    image.classList.remove("dragged");
  };

  grid.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary) return;
    if (event.button !== 0) return cancel();
    const { square } = locate(event);
    if (!square || !press(square)) return;
    held = {
      square,
      image: view.image(square),
      startX: event.clientX,
      startY: event.clientY,
      dragging: false,
    };
    grid.setPointerCapture(event.pointerId);
  });

  grid.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    // The piece may have been captured while it was in hand.
    if (!held.image || view.image(held.square) !== held.image) return letGo(cancel);
    held.dragging ||= Math.hypot(event.clientX - held.startX, event.clientY - held.startY) > DRAG_AFTER_PX;
    if (!held.dragging) return;
    const { x, y, square } = locate(event);
    const [column, row] = view.placeOf(held.square);
    /** @param {number} value */
    const within = (value) => Math.min(7.5, Math.max(-0.5, value - 0.5));
    held.image.classList.add("dragged");
    held.image.style.transform = `translate(${(within(x) - column) * 100}%, ${(within(y) - row) * 100}%)`;
    hover(square);
  });

  grid.addEventListener(
    "pointerup",
    (event) => held && event.isPrimary && letGo(() => release(locate(event).square)),
  );
  grid.addEventListener("pointercancel", () => held && letGo(cancel));
  grid.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    // A finger that rests on a piece raises this event too, but its player is only thinking.
    if (event.pointerType !== "touch") letGo(cancel);
  });
}
