import { byId, fill, h } from "./dom.js";
import { errorWords } from "./errors.js";
/** @import { Child } from "./dom.js" */

const TOAST_MS = 6_000;

/** Shows a passing message in place of the last one. @param {...Child} content */
export function toast(...content) {
  const element = h("p.toast", {}, content);
  fill(byId("toasts"), element);
  const startTimer = () => setTimeout(() => element.remove(), TOAST_MS);
  if (document.hidden) document.addEventListener("visibilitychange", startTimer, { once: true });
  else startTimer();
}

export const clearToast = () => fill(byId("toasts"));

/** @param {unknown} error */
export const showError = (error) => toast(errorWords(error));

/** Says something to screen readers only. @param {string} text */
export function announce(text) {
  const announcer = byId("announcer");
  announcer.append(h("p", {}, text));
  if (announcer.childElementCount > 4) announcer.firstElementChild?.remove();
}

/** @param {string | null} title */
export function setTitle(title) {
  const whole = title ? `${title} · Arbiter` : "Arbiter";
  if (document.title !== whole) document.title = whole;
}
