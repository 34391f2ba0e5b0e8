import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default [
  { ignores: [".venv/", "build/", "**/dist/", "services/web/arbiter.*", "tests/**/*.ts"] },
  js.configs.recommended,
  // Naming a property beside `...rest` is how JavaScript leaves it out.
  { rules: { "no-unused-vars": ["error", { ignoreRestSiblings: true }] } },
  ...ts.config({
    files: ["clients/typescript/src/**/*.ts"],
    extends: ts.configs.recommended,
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  }),
  { files: ["services/web/static/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["tests/**", "clients/typescript/{examples,test}/**"],
    languageOptions: { globals: globals.nodeBuiltin },
  },
];
