import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  { files: ["static/**/*.js", "tests/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  { files: ["scorekeeper/pocket/browser/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["scorekeeper/pocket/building/*.mjs"], languageOptions: { globals: globals.node } },
];
