import { h } from "../dom.js";
import { ROLE_NAMES, capital } from "../words.js";
import { pieceOf } from "./position.js";
import { pieceImage } from "./view.js";

/** Lay the four choices over the board, from `square` inwards. `done` gets a role, or null. Returns a function that closes it. */
export function openPromotion(view, square, color, done) {
  const [column, row] = view.placeOf(square);
  const byKeyboard = view.grid.contains(document.activeElement);
  const close = () => {
    chooser.remove();
    if (byKeyboard) view.cell(square).focus();
  };
  const finish = (role) => {
    close();
    done(role);
  };
  // The tap that opened the chooser ends in a click on whatever is now beneath the finger.
  let pressed = false;
  const option = (role, index) => {
    const onclick = ({ detail }) => (pressed || detail === 0) && finish(role);
    const element = h(
      "button",
      { type: "button", "aria-label": capital(ROLE_NAMES[role]), onclick },
      pieceImage(pieceOf(color, role)),
    );
    element.style.gridArea = `${row === 0 ? index + 1 : 8 - index} / ${column + 1}`;
    return element;
  };
  const onpointerdown = ({ target }) => (target === chooser ? finish(null) : (pressed = true));
  const onkeydown = (event) => {
    const { key, shiftKey, target } = event;
    const down = row === 0 ? 1 : -1;
    const steps = { ArrowDown: down, ArrowUp: -down, ArrowRight: 1, ArrowLeft: -1, Tab: shiftKey ? -1 : 1 };
    if (key === "Escape") finish(null);
    if (!(key in steps)) return;
    event.preventDefault();
    const options = [...chooser.children];
    options.at((options.indexOf(target) + steps[key]) % options.length).focus();
  };
  const chooser = h(
    "div.promotion",
    { role: "dialog", "aria-modal": "true", "aria-label": "Promote to", onpointerdown, onkeydown },
    [..."qnrb"].map(option),
  );
  view.element.append(chooser);
  chooser.firstChild.focus({ preventScroll: true });
  return close;
}
