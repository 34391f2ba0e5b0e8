import { h } from "../dom.js";
import { iconButton } from "../widgets.js";
/** @import { Child } from "../dom.js" */
/** @import { IconName } from "../icons.js" */

/**
 * Returns buttons that step back and forth by one page or round. They are never redrawn, so that they keep
 * the focus and take repeated clicks.
 * @param {string} noun @param {(by: number) => unknown} onStep @param {...Child} extras
 */
export function pager(noun, onStep, ...extras) {
  /** @param {IconName} symbol @param {string} label @param {number} by */
  const step = (symbol, label, by) => {
    /** @type {HTMLElement} */
    const control = iconButton(symbol, label, () => control.ariaDisabled === "true" || onStep(by));
    return control;
  };
  const [back, forth] = [step("previous", `Previous ${noun}`, -1), step("next", `Next ${noun}`, 1)];
  const label = h("span");
  const element = h("div.pager", { hidden: true }, back, label, forth, extras);

  /** @param {string} text @param {{ isFirst: boolean, isLast: boolean }} place */
  function show(text, { isFirst, isLast }) {
    label.textContent = text;
    back.ariaDisabled = String(isFirst);
    forth.ariaDisabled = String(isLast);
    element.hidden = false;
  }

  /**
   * Labels a page that has `shown` of `total` rows, after skipping `offset`. A lone page needs no pager.
   * @param {number} offset @param {number} shown @param {number} total
   */
  function showRange(offset, shown, total) {
    const [isFirst, isLast] = [offset === 0, offset + shown >= total];
    show(`${offset + 1}–${offset + shown} of ${total}`, { isFirst, isLast });
    element.hidden = isFirst && isLast;
  }

  return { element, show, showRange };
}
