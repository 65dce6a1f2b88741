import js from "@eslint/js";
import globals from "globals";

// These predate the linter. Take a file off the list once it passes; never add one.
const unlinted = ["forms", "keypad", "keypad-steps", "live", "outbox", "waiting"];

export default [
  { ignores: [".venv/", "dist/", ...unlinted.map((name) => `static/js/${name}.js`)] },
  js.configs.recommended,
  { files: ["static/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
];
