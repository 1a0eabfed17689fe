import { AxeBuilder } from "@axe-core/playwright";
import { type Page, expect } from "@playwright/test";
import { button, cell, cells, openGame, settled, test } from "./fixtures";

/** Checks a view for accessibility and for sideways scrolling, and keeps a screenshot of it. */
async function inspect(page: Page, name: string) {
  await settled(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true, animations: "disabled", caret: "initial" });
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

for (const [device, viewport] of Object.entries({ phone: { width: 360, height: 740 }, desktop: { width: 1100, height: 760 } })) {
  for (const colorScheme of ["light", "dark"] as const) {
    test.describe(`${device} ${colorScheme}`, () => {
      test.use({ viewport, colorScheme });

      test("every view is accessible and fits", async ({ page }) => {
        await openGame(page, { seed: 1 });
        await page.getByLabel("Who is winning").check();
        await page.getByLabel("The enclosure").check();
        for (let turn = 0; turn < 2; turn++) {
          await cells(page, "open, gap").last().click();
          await settled(page);
        }
        await button(page, "Hint").click();
        await inspect(page, "cat");

        await cell(page, 10, 0).click();
        while (await settled(page).then(() => button(page, "Hint").isVisible())) await cells(page, "open").last().click();
        await button(page, "Review").click();
        await inspect(page, "review");

        await page.getByRole("link", { name: "Nim" }).click();
        await button(page, "I move first").click();
        await button(page, "Judge").click();
        await inspect(page, "nim");
      });
    });
  }
}
