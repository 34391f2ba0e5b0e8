import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "build/"] },
  js.configs.recommended,
  // Naming a property beside `...rest` is how JavaScript leaves it out.
  { rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  { files: ["services/web/static/**"], languageOptions: { globals: globals.browser } },
  // The module runs outside browsers too, so it may not use the DOM.
  { files: ["services/web/client/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["tests/web/**"], languageOptions: { globals: globals.nodeBuiltin } },
];
