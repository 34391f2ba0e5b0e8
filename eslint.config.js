import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/"] },
  js.configs.recommended,
  { files: ["services/web/static/**"], languageOptions: { globals: globals.browser } },
  // The module runs outside browsers too, so it may not use the DOM.
  { files: ["services/web/client/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["tests/web/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
