// Loading the page's files, and the browser's cache of them.

import { type Page, expect } from "@playwright/test";
import { FIRST_WALLS, cells, settled, test } from "./fixtures";

/** The limit is per minute, so the page's files would exceed it on a machine of any speed if they counted. */
const REQUESTS_PER_MINUTE = 20;

test.use({ flags: `--rate-limit ${REQUESTS_PER_MINUTE}/min` });

/** Visits the page, and counts the scripts and style sheets that it used and that came over the network. */
async function visit(page: Page) {
  await page.goto("/");
  await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS);
  await settled(page);
  const resources = await page.evaluate(() =>
    performance.getEntriesByType("resource").map((entry) => entry.toJSON()),
  );
  await page.goto("about:blank");

  const used = resources.filter((resource) => /\.(js|css)$/.test(resource.name));
  const fetched = used.filter((file) => file.transferSize > 0);
  return { used: used.length, fetched: fetched.length };
}

test("the page loads under a rate limit, and a second visit fetches none of its files", async ({ page }) => {
  const first = await visit(page);
  expect(first.fetched).toBeGreaterThan(REQUESTS_PER_MINUTE);
  expect(await visit(page)).toEqual({ used: first.used, fetched: 0 });
});
