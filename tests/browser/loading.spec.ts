import { expect } from "@playwright/test";
import { cells, settled, test } from "./fixtures";

test.use({ flags: "--rate-limit 20/s" });

test("the page loads under a rate limit, and a second visit fetches none of its files", async ({ page }) => {
  const visit = async () => {
    await page.goto("/");
    await expect(cells(page, "wall")).toHaveCount(8);
    await settled(page);
    const loaded = await page.evaluate(() =>
      performance.getEntriesByType("resource").map((entry) => entry.toJSON()),
    );
    const files = loaded.filter((file) => /\.(js|css)$/.test(file.name));
    await page.goto("about:blank");
    return { files: files.length, fetched: files.filter((file) => file.transferSize > 0).length };
  };
  const first = await visit();
  expect(first.fetched).toBeGreaterThan(20);
  expect(await visit()).toEqual({ files: first.files, fetched: 0 });
});
