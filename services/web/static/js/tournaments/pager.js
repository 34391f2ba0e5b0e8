import { h } from "../dom.js";
import { iconButton } from "../widgets.js";

/** Back and forth by one. Its buttons stay where they are, so that they keep the focus and take repeated clicks. */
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

  /** For `shown` rows of `total`, after the first `offset`. */
  function showRange(offset, shown, total) {
    const [isFirst, isLast] = [offset === 0, offset + shown >= total];
    show(`${offset + 1}–${offset + shown} of ${total}`, { isFirst, isLast });
    element.hidden = isFirst && isLast;
  }

  return { element, show, showRange };
}
