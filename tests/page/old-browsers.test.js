// The linter must refuse what the oldest supported browsers lack, since no test runs those browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";

const TOO_NEW = {
  "src/web/main.js": [
    "export const pattern = /(?<=a)b/;",
    'export const pattern = new RegExp("(?<!a)b");',
    "export const sorted = [2, 1].toSorted();",
    "export const signal = AbortSignal.timeout(1);",
    'document.body.ariaLabel = "a";',
  ],
  "src/web/base.css": [
    "a { grid-template-columns: subgrid; }",
    "a:has(b) { color: red; }",
    "a { & b { color: red; } }",
  ],
};

test("the linter refuses scripts and styles that are too new", async () => {
  // In CI, the parser would otherwise read each file from the disk, and ignore the text that it is given.
  process.env.TSESTREE_SINGLE_RUN = "false";
  const linter = new ESLint();
  for (const [filePath, samples] of Object.entries(TOO_NEW)) {
    for (const sample of samples) {
      const [{ messages }] = await linter.lintText(sample, { filePath });
      assert.match(messages[0]?.message ?? "", /baseline|needs Safari/i, sample);
    }
  }
});
