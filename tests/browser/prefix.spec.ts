// The page and the docs behind real proxies, which serve them under a prefix of the path.

import { expect } from "@playwright/test";
import { FIRST_WALLS, button, cells, openSessionPath, settled, test } from "./fixtures";

for (const behind of ["nginx", "caddy", null] as const) {
  test.describe(behind ? `under a prefix of ${behind}` : "with no proxy", () => {
    test.use({ behind });

    test("the page plays both games, and follows a move from elsewhere", async ({ page }) => {
      const failed: string[] = [];
      page.on("response", (reply) => {
        if (reply.status() >= 400) failed.push(reply.url());
      });
      await page.goto("./");
      await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS);
      await settled(page);
      await cells(page, "open").first().click();
      await expect(button(page, "Undo")).toBeEnabled();
      await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS + 1);
      const key = await page.evaluate(() => JSON.parse(localStorage.getItem("nimcat.games")!)[0].key);
      const session = await openSessionPath(page);
      await page.request.post(`${session}/undo`, {
        headers: { Authorization: `Bearer ${key}` },
      });
      await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS);
      await page.getByRole("link", { name: "Nim" }).click();
      await expect(page.locator("#verdict")).toContainText("xor");
      expect(failed).toEqual([]);
    });

    for (const docs of ["docs", "docs/"]) {
      test(`${docs} tries a route out, and links back to the game`, async ({ page }) => {
        await page.goto(docs);
        await expect(page.locator("header")).toContainText("?numbers=string");
        const route = page.locator("#operations-Nim-solve_classic");
        await route.locator(".opblock-summary-control").click();
        await route.getByRole("button", { name: "Execute" }).click();
        await expect(route.locator(".live-responses-table")).toContainText('"winner": "first"');
        await page.getByRole("link", { name: "Play the games" }).click();
        await expect(cells(page, "cat")).toHaveCount(1);
        await page.getByRole("link", { name: "API" }).click();
        await expect(route).toBeVisible();
      });
    }
  });
}

test.describe("behind a proxy that asks for a password", () => {
  test.use({ behind: "nginx-with-password", httpCredentials: { username: "user", password: "word" } });

  test("the page makes and undoes a move", async ({ page, baseURL }) => {
    const withoutPassword = await fetch(baseURL!);
    expect(withoutPassword.status).toBe(401);
    await page.goto("./");
    await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS);
    await settled(page);
    await cells(page, "open").first().click();
    await expect(button(page, "Undo")).toBeEnabled();
    await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS + 1);
    await button(page, "Undo").click();
    await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS);
  });
});
