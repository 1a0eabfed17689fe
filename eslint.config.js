import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/target", "tests/browser/api.d.ts"] },
  js.configs.recommended,
  { files: ["src/web/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.ts"], extends: [typescript.configs.recommended] },
);
