// No control acts on a click that was meant for the one that was there before it.

// This is the usual double-click time, and longer than a person takes to notice a change.
const SETTLE_MS = 500;
// A button that cannot be undone ignores a click on the same spot for this long.
const SLOW_DOUBLE_CLICK_MS = 2_000;
/** @type {Record<string, number>} */
const SAME_SPOT_PX = { mouse: 8, pen: 12, touch: 24 };
// The promotion chooser is exempt, because a quick player moves the new queen at once.
const CONTROL = "button:not(.promotion *), a[href]";

/**
 * Returns the nearest element at or around an event's target that matches.
 * @param {Event} event @param {string} selector
 */
export const closestTo = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

/** Drops the second half of a double click when the first has put something else under the pointer. */
export function dropStrayClicks() {
  /** The last click on a control. @type {{ control: Element, click: MouseEvent } | null} */
  let last = null;
  let isStray = false;
  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  /** @param {PointerEvent} press */
  const repeats = (press) => {
    const { target, timeStamp, clientX, clientY, pointerType } = press;
    const withinMs = closestTo(press, ".button.danger") ? SLOW_DOUBLE_CLICK_MS : SETTLE_MS;
    return (
      last !== null &&
      timeStamp - last.click.timeStamp < withinMs &&
      Math.hypot(clientX - last.click.clientX, clientY - last.click.clientY) <= SAME_SPOT_PX[pointerType] &&
      !(target instanceof Node && last.control.contains(target))
    );
  };
  /** @param {Event} event */
  const isHeld = (event) => closestTo(event, "[data-held]") !== null;

  /** @param {PointerEvent} event */
  const onPress = (event) => {
    isStray = isHeld(event) || repeats(event);
    if (isStray) drop(event);
  };
  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const byPointer = click.detail > 0; // A click made with a key has a `detail` of 0.
    if (isHeld(click) || (isStray && byPointer)) return drop(click);
    const control = closestTo(click, CONTROL);
    last = control && byPointer ? { control, click } : null;
  };
  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", (event) => isStray && drop(event), true);
  addEventListener("click", onClick, true);
}

/**
 * Runs `change`. Buttons that it adds or moves in `element` take no click until a person can have seen them.
 * @param {Element} element @param {() => void} change
 */
export function holdingNewButtons(element, change) {
  const buttons = () => [...element.querySelectorAll(".button")];
  /** @param {Element} button */
  const identity = (button) => {
    const { x, y } = button.getBoundingClientRect();
    return [button.parentElement?.textContent, button.textContent, Math.round(x), Math.round(y)].join();
  };
  const settled = buttons()
    .filter((button) => !button.hasAttribute("data-held"))
    .map(identity);
  change();
  buttons()
    .filter((button) => !settled.includes(identity(button)))
    .forEach(hold);
}

/**
 * Wraps the action of a control that would undo or repeat its work on the second half of a double click.
 * @template {{ currentTarget: Element }} E @param {(event: E) => unknown} action
 * @returns {(event: E) => unknown}
 */
export const oncePerDoubleClick = (action) => (event) => {
  hold(event.currentTarget);
  return action(event);
};

/** Makes a button ignore clicks for a moment. @param {Element} button */
export function hold(button) {
  button.setAttribute("data-held", "");
  button.ariaDisabled = "true";
  setTimeout(() => {
    button.removeAttribute("data-held");
    button.ariaDisabled = null;
  }, SETTLE_MS);
}
