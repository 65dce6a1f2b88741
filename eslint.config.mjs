import js from "@eslint/js";
import tscompat from "@koddsson/eslint-plugin-tscompat";
import mdn from "@mdn/browser-compat-data/forLegacyNode";
import parser from "@typescript-eslint/parser";
import browserslist from "browserslist";
import globals from "globals";

const OLDEST_BROWSERS = browserslist();
const SHIPPED = ["static/js/*.js", "scorekeeper/pocket/browser/*.js"];
const NOT_MODULES = ["static/js/double-tap.js", "static/js/printout.js"];
// The scripts do without these where they are missing. Only a touch screen sends touches.
const OPTIONAL = ["Navigator.canShare", "Navigator.share", "Navigator.wakeLock", "WakeLock", "Touch", "TouchEvent"];
// tscompat reads only MDN's latest entry, which is a bug fix. Chrome has had it since version 32.
const MISREPORTED = ["KeyboardEvent.repeat"];

// Whether `browser`, such as "safari 16.4", has a feature of MDN's data.
function has(browser, feature) {
  const [name, version] = browser.replace("ios_saf", "safari_ios").split(" ");
  const entries = [feature.__compat.support[name]].flat();
  const plain = entries.filter((entry) => !entry.flags && !entry.prefix && !entry.alternative_name);
  return plain.some((entry) => parseFloat(String(entry.version_added).replace("≤", "")) <= parseFloat(version));
}

// The members of an interface that one of the oldest browsers lacks.
function* missingFrom(interfaceName) {
  for (const [name, feature] of Object.entries(mdn.api[interfaceName])) {
    const lacking = feature.__compat ? OLDEST_BROWSERS.filter((browser) => !has(browser, feature)) : [];
    if (lacking.length) yield { name, message: `It is missing from ${lacking.join(", ")}.` };
  }
}

// tscompat overlooks static methods such as Response.json(), what elements inherit, and the window's functions.
// ESLint's own rules are given those, from the same data.
const missingProperties = [];
for (const object of Object.keys(mdn.api)) {
  for (const { name, message } of missingFrom(object)) {
    if (name.endsWith("_static")) missingProperties.push({ object, property: name.replace("_static", ""), message });
    else if (["Element", "HTMLElement"].includes(object)) missingProperties.push({ property: name, message });
  }
}

export default [
  { ignores: [".venv/", "dist/"] },
  js.configs.recommended,
  { files: [...SHIPPED, "tests/**/*.js"], languageOptions: { globals: globals.browser } },
  { files: NOT_MODULES, languageOptions: { sourceType: "script" }, rules: { "no-implicit-globals": "error" } },
  { files: ["tests/**/*.js"], languageOptions: { sourceType: "script" } },
  { files: ["scorekeeper/pocket/builder/*.mjs"], languageOptions: { globals: globals.node } },
  {
    files: SHIPPED,
    // Left to itself, the parser reads files from disk when CI=true, and ignores the text that it is given.
    languageOptions: { parser, parserOptions: { project: "jsconfig.json", disallowAutomaticSingleRunInference: true } },
    plugins: { tscompat },
    settings: { polyfills: [...OPTIONAL, ...MISREPORTED] },
    rules: {
      "tscompat/tscompat": ["error", { browserslist: OLDEST_BROWSERS }],
      "no-restricted-properties": ["error", ...missingProperties],
      "no-restricted-globals": ["error", ...missingFrom("Window")],
    },
  },
];
