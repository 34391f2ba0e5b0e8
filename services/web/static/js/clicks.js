// No control acts on a click that was meant for the one that was there before it.

const SETTLE_MS = 500; // the usual double-click time, and longer than it takes to notice a change
const SAME_SPOT_PX = { mouse: 8, pen: 12, touch: 24 };
const CONTROL = "button:not(.promotion *), a[href]"; // a quick player moves the new queen at once

/** Drops the second half of a double click when the first has put something else under the pointer. */
export function dropStrayClicks() {
  let last = null; // the last click on a control
  let isStray = false;
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const repeats = ({ target, timeStamp, clientX, clientY, pointerType }) =>
    timeStamp - last.timeStamp < SETTLE_MS &&
    Math.hypot(clientX - last.clientX, clientY - last.clientY) <= SAME_SPOT_PX[pointerType] &&
    !last.control.contains(target);
  const isHeld = ({ target }) => target.closest?.("[data-held]");

  const onPress = (event) => {
    isStray = isHeld(event) || (last && repeats(event));
    if (isStray) drop(event);
  };
  const onClick = (event) => {
    const { target, timeStamp, clientX, clientY, detail } = event;
    if (isHeld(event) || (isStray && detail > 0)) return drop(event); // a key's click has no detail
    const control = target.closest(CONTROL);
    last = control && detail > 0 ? { control, timeStamp, clientX, clientY } : null;
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", (event) => isStray && drop(event), true);
  addEventListener("click", onClick, true);
}

/** Runs `change`. Buttons in `element` that it adds or moves take no click until they can have been seen. */
export function holdingNewButtons(element, change) {
  const buttons = () => [...element.querySelectorAll(".button")];
  const identity = (button) => {
    const { x, y } = button.getBoundingClientRect();
    return [button.parentElement.textContent, button.textContent, Math.round(x), Math.round(y)].join();
  };
  const settled = buttons()
    .filter((button) => !("held" in button.dataset))
    .map(identity);
  change();
  buttons()
    .filter((button) => !settled.includes(identity(button)))
    .forEach(hold);
}

/** For a control that would undo or repeat its work on the second half of a double click. */
export const oncePerDoubleClick = (action) => (event) => {
  hold(event.currentTarget);
  return action(event);
};

export function hold(button) {
  button.dataset.held = "";
  button.ariaDisabled = "true";
  setTimeout(() => {
    delete button.dataset.held;
    button.ariaDisabled = null;
  }, SETTLE_MS);
}
