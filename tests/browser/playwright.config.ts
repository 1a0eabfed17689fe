import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: "../../target/browser-tests",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: !!process.env.CI,
  reporter: "list",
  fullyParallel: true,
  use: {
    launchOptions: {
      executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    },
  },
});
