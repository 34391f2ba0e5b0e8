import { hold } from "../clicks.js";
import { h } from "../dom.js";
import { ROLE_NAMES, capital } from "../words.js";
import { pieceOf } from "./position.js";
import { pieceImage } from "./view.js";
/** @import { Color } from "api" */
/** @import { BoardView } from "./view.js" */

/**
 * Lays the four choices over the board, from `square` inwards. Returns a function that closes them.
 * @param {BoardView} view @param {string} square @param {Color} color
 * @param {(role: string | null) => void} done @param {boolean} byTap Whether a tap, and not a drag, opened them.
 */
export function openPromotion(view, square, color, done, byTap) {
  const [column, row] = view.placeOf(square);
  const byKeyboard = view.grid.contains(document.activeElement);
  const close = () => {
    chooser.remove();
    if (byKeyboard) view.cell(square).focus();
  };
  /** @param {string | null} role */
  const finish = (role) => {
    close();
    done(role);
  };
  // The tap that opened the chooser ends in a click on whatever is now beneath the finger.
  let pressed = false;
  /** @param {string} role @param {number} index */
  const option = (role, index) => {
    /** @param {MouseEvent} click */
    const onclick = ({ detail }) => (pressed || detail === 0) && finish(role);
    const element = h(
      "button",
      { type: "button", "aria-label": capital(ROLE_NAMES[role]), onclick },
      pieceImage(pieceOf(color, role)),
    );
    element.style.gridArea = `${row === 0 ? index + 1 : 8 - index} / ${column + 1}`;
    return element;
  };
  /** @param {PointerEvent} press @returns {unknown} */
  const onpointerdown = ({ target }) => (target === chooser ? finish(null) : (pressed = true));
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const { key, shiftKey, target } = event;
    const down = row === 0 ? 1 : -1;
    /** @type {Record<string, number>} */
    const steps = { ArrowDown: down, ArrowUp: -down, ArrowRight: 1, ArrowLeft: -1, Tab: shiftKey ? -1 : 1 };
    if (key === "Escape") finish(null);
    if (!(key in steps)) return;
    event.preventDefault();
    const focused = options.findIndex((option) => option === target);
    options.at((focused + steps[key]) % options.length)?.focus();
  };
  const options = [..."qnrb"].map(option);
  const chooser = h(
    "div.promotion",
    { role: "dialog", "aria-modal": "true", "aria-label": "Promote to", onpointerdown, onkeydown },
    options,
  );
  // The queen comes up under the pointer, where the second half of a double click would choose her.
  if (byTap && !byKeyboard) hold(options[0]);
  view.element.append(chooser);
  options[0].focus({ preventScroll: true });
  return close;
}
