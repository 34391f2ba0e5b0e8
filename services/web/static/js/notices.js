import { fill, h } from "./dom.js";
import { errorWords } from "./errors.js";

const TOAST_MS = 6_000;

/** Show a passing message in place of the last one. */
export function toast(...content) {
  const element = h("p.toast", {}, content);
  fill(document.getElementById("toasts"), element);
  setTimeout(() => element.remove(), TOAST_MS);
}

export const clearToast = () => fill(document.getElementById("toasts"));

export const showError = (error) => toast(errorWords(error));

/** Say something to screen readers only. */
export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(h("p", {}, text));
  if (announcer.childElementCount > 4) announcer.firstElementChild.remove();
}

export function setTitle(title) {
  const whole = title ? `${title} · Arbiter` : "Arbiter";
  if (document.title !== whole) document.title = whole;
}
