// How the page looks on screens of several sizes: it is accessible, nothing is cut off, and nothing moves.

import { AxeBuilder } from "@axe-core/playwright";
import { type Page, expect } from "@playwright/test";
import { allowLongSearches, button, cells, openGame, playOut, press, settled, test } from "./fixtures";

/** Checks a view for accessibility and for sideways scrolling, and keeps a screenshot of it. */
async function inspect(page: Page, name: string) {
  await settled(page);
  await page.screenshot({
    path: test.info().outputPath(`${name}.png`),
    fullPage: true,
    animations: "disabled",
    caret: "initial",
  });
  const { violations } = await new AxeBuilder({ page }).options({ preload: false }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
}

const BOARD_AND_CONTROLS = "#board, #cat :is(button, input, select):visible";

/** Where on the page some elements stand, each as x, y, width and height. */
function places(page: Page, selector = BOARD_AND_CONTROLS) {
  return page.locator(selector).evaluateAll((elements) =>
    elements.map((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + scrollX, y + scrollY, width, height].map(Math.round);
    }),
  );
}

const DEVICES = {
  phone: { width: 360, height: 740 },
  "phone on its side": { width: 740, height: 360 },
  desktop: { width: 1100, height: 760 },
};

for (const [device, viewport] of Object.entries(DEVICES)) {
  test.describe(device, () => {
    test.use({ viewport, colorScheme: device === "phone" ? "dark" : "light" });

    test("the cat's views are accessible, keep the board in view, and move nothing", async ({ page }) => {
      await allowLongSearches(page, ["enclosure"]);
      await openGame(page, { seed: 1 });
      const start = await places(page);
      expect(start).not.toHaveLength(0);
      const boardAtStart = await places(page, "#board");
      await expect(page.locator("#table")).toBeInViewport({ ratio: 0.99 });
      for (const box of ["Who is winning", "The enclosure"]) await page.getByLabel(box).check();
      for (let turn = 0; turn < 2; turn++) {
        await settled(page);
        await cells(page, "open, best move").click();
      }
      await settled(page);
      await press(page, "Hint");
      await inspect(page, "cat");
      expect(await places(page)).toEqual(start);

      await playOut(page, () => cells(page, "open").last().click());
      await inspect(page, "result");
      expect(await places(page)).toEqual(start);
      await press(page, "Review");
      await button(page, /^1\. A wall/).click();
      await expect(page.locator("#board")).toBeInViewport({ ratio: 0.99 });
      expect(await places(page, "#board")).toEqual(boardAtStart);
      await inspect(page, "review");
      await button(page, "Rules").click();
      await expect(page.getByRole("heading", { name: "Rules" })).toBeInViewport();
      await inspect(page, "rules");
    });

    test("the Nim views are accessible, and hide no stone and no bit", async ({ page }) => {
      await page.goto("/#nim/classic?heaps=25+999999999999999999+3");
      await press(page, "Judge");
      await inspect(page, "nim");
      const card = (await page.locator("#verdict").boundingBox())!;
      const binaryNumbers = page.locator(".bits");
      await expect(binaryNumbers).toHaveCount(4);
      const rightEnds = await binaryNumbers.evaluateAll((rows) =>
        rows.map((row) => row.getBoundingClientRect().x + row.scrollWidth),
      );
      expect(Math.max(...rightEnds)).toBeLessThan(card.x + card.width);
      await page.locator("#editor textarea").fill("5 6 7 8 9 10 30");
      await button(page, "Heap 6: mark 1").click();
      await expect(button(page, "Play my move")).toBeInViewport();
      for (const game of ["graph", "hackenbush", "calendar"]) {
        await page.getByRole("combobox", { name: "Game" }).selectOption(game);
        await inspect(page, game);
      }
    });
  });
}
