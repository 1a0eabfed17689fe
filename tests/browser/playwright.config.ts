import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

/** The tests use the machine's own Chromium, and not a browser that Playwright downloads. */
const chromium = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();

export default defineConfig({
  outputDir: "../../target/browser-tests",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  fullyParallel: true,
  use: { launchOptions: { executablePath: chromium } },
});
