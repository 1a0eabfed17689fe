import css from "@eslint/css";
import js from "@eslint/js";
import baseline from "eslint-plugin-baseline-js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

// The page supports Safari 15.4, Chrome 108 and Firefox 108. They have all that was in every major browser by
// the end of 2021, which is called Baseline 2021. Anything newer is refused unless it is listed below. Before
// you add to a list, check that those three versions have the feature, or that the page works without it.
const BASELINE_YEAR = 2021;
const NEWER_SCRIPT_FEATURES = ["array-at", "dialog", "object-hasown"];
const NEWER_STYLE_FEATURES = {
  allowSelectors: ["backdrop", "focus-visible"],
  allowProperties: ["accent-color", "forced-color-adjust", "outline", "paint-order", "resize"],
  allowPropertyValues: { "font-family": ["ui-monospace"], "overflow-wrap": ["anywhere"] },
  allowMediaConditions: ["forced-colors"],
};

/** Syntax that the Baseline rule misses. A browser that lacks it refuses the whole script. */
const NEWER_SYNTAX = [
  {
    selector: String.raw`Literal[raw=/\(\?<[=!]/], TemplateElement[value.raw=/\(\?<[=!]/]`,
    message: "A lookbehind in a regular expression needs Safari 16.4.",
  },
  { selector: "Literal[regex.flags=/v/]", message: "The flag v needs Safari 17." },
  { selector: "StaticBlock", message: "A static block needs Safari 16.4." },
];

export default defineConfig(
  { ignores: ["**/target", "tests/browser/api.d.ts"] },
  { files: ["**/*.{js,ts}"], extends: [js.configs.recommended] },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
  { files: ["tests/page/**"], languageOptions: { globals: globals.node } },
  {
    files: ["src/web/**/*.js"],
    languageOptions: {
      globals: globals.browser,
      parser: typescript.parser,
      parserOptions: { projectService: true },
    },
    plugins: { baseline },
    rules: {
      "no-restricted-syntax": ["error", ...NEWER_SYNTAX],
      "baseline/use-baseline": [
        "error",
        {
          available: BASELINE_YEAR,
          includeWebApis: { preset: "type-aware" },
          includeJsBuiltins: { preset: "type-aware" },
          ignoreFeatures: NEWER_SCRIPT_FEATURES,
        },
      ],
    },
  },
  {
    files: ["src/web/*.css"],
    language: "css/css",
    plugins: { css },
    rules: { "css/use-baseline": ["error", { available: BASELINE_YEAR, ...NEWER_STYLE_FEATURES }] },
  },
);
