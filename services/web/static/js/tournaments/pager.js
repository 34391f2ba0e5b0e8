import { h } from "../dom.js";
import { iconButton } from "../widgets.js";

/**
 * Returns buttons that step back and forth by one page or round.
 * They are never redrawn, so that they keep the focus and take repeated clicks.
 */
export function pager(noun, onStep, ...extras) {
  const step = (symbol, label, by) => {
    const control = iconButton(symbol, label, () => control.ariaDisabled === "true" || onStep(by));
    return control;
  };
  const [back, forth] = [step("previous", `Previous ${noun}`, -1), step("next", `Next ${noun}`, 1)];
  const label = h("span");
  const element = h("div.pager", { hidden: true }, back, label, forth, extras);

  function show(text, { isFirst, isLast }) {
    label.textContent = text;
    back.ariaDisabled = isFirst;
    forth.ariaDisabled = isLast;
    element.hidden = false;
  }

  /** Labels a page that has `shown` of `total` rows, after skipping `offset`. A lone page needs no pager. */
  function showRange(offset, shown, total) {
    const [isFirst, isLast] = [offset === 0, offset + shown >= total];
    show(`${offset + 1}–${offset + shown} of ${total}`, { isFirst, isLast });
    element.hidden = isFirst && isLast;
  }

  return { element, show, showRange };
}
