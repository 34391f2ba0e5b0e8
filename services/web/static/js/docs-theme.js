// Makes the viewer at /docs follow light and dark. Its style sheet goes by `data-theme`.
import { recall } from "./storage.js";

const system = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;
const show = () =>
  (root.dataset.theme = root.style.colorScheme = recall("theme") ?? (system.matches ? "dark" : "light"));
system.addEventListener("change", show);
show();
