import { recall, remember } from "./storage.js";
import { iconButton } from "./widgets.js";

/** Applies the theme that was last chosen, and returns the button that changes it. */
export function themeSwitch() {
  applyTheme();
  return iconButton("theme", "Switch between light and dark", switchTheme);
}

function applyTheme() {
  document.documentElement.style.colorScheme = recall("theme") ?? "";
}

/** Leaves the device's theme, or goes back to following it. */
function switchTheme() {
  const other = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  remember("theme", recall("theme") === other ? null : other);
  applyTheme();
}
