// The button "Why?".

import { type Page, expect } from "@playwright/test";
import {
  advice,
  allowLongSearches,
  button,
  cells,
  lose,
  openGame,
  press,
  settled,
  status,
  test,
} from "./fixtures";

const GAPS_LEFT = /(\d+) gaps? to go/;

const isShutIn = async (page: Page) => (await advice(page).innerText()).includes("Every way out is shut");

test.beforeEach(({ page }) => allowLongSearches(page, ["verdict", "enclosure", "proof"]));

test("each wall is answered until the cat is out, and its routes are not called winning", async ({
  page,
}) => {
  await openGame(page, { rows: 7, cols: 7, walls: [] });
  await press(page, "Why?");
  await expect(status(page)).toHaveText("Why the cat wins");
  await expect(advice(page)).toContainText("At most 4 steps to go.");
  await expect(page.locator(".mark.winning")).toHaveCount(0);
  await expect(cells(page, ".*winning")).toHaveCount(0);

  const catIsOut = advice(page).filter({ hasText: "It is out." });
  while (!(await catIsOut.isVisible())) await cells(page, "open, on the cat's route").first().click();
  await expect(page.locator(".cell.exit").and(cells(page, "cat"))).toHaveCount(1);
  const walls = await cells(page, "wall").count();
  await press(page, "← Back");
  await expect(cells(page, "wall")).toHaveCount(walls - 1);
  await press(page, "Close");
  await expect(cells(page, "wall")).toHaveCount(0);
});

test("after a loss it goes back to the start, and Next shows each threat that a wall stops", async ({
  page,
}) => {
  await openGame(page, { seed: 1, deal: "winnable" });
  await lose(page);
  await press(page, "Why?");
  await expect(status(page)).toHaveText("From the start, the catcher wins");
  await expect(advice(page)).toContainText("Back at the first move.");

  const gapCounts = [];
  for (await page.keyboard.press("Enter"); ; await page.keyboard.press("Enter")) {
    await settled(page);
    if (await isShutIn(page)) break;
    await expect(page.locator(".loop")).toHaveCount(1);
    await expect(page.locator(".cell.newest")).toHaveAccessibleName(/wall, on the cat's route/);
    await expect(advice(page)).not.toContainText(/row \d/);
    gapCounts.push(Number((await advice(page).innerText()).match(GAPS_LEFT)![1]));
  }
  expect(gapCounts.length).toBeGreaterThan(1);
  expect(gapCounts).toEqual(gapCounts.toSorted((one, other) => other - one));
  await expect(button(page, "Next →")).toHaveCount(0);
});

test("every step is answered, also one that doubles back, until the cat is shut in", async ({ page }) => {
  await openGame(page, { seed: 1, deal: "hard" });
  // Each stride picks its steps in another pattern, and so takes another path.
  for (const stride of [1, 2, 5]) {
    await press(page, "Why?");
    await expect(status(page)).toHaveText("Why the catcher wins");
    const steps = page.locator(".cell.playable");
    for (let turn = 1; !(await isShutIn(page)); turn++) {
      await steps.nth((turn * stride) % (await steps.count())).dispatchEvent("click");
      await settled(page);
    }
    await expect(page.locator(".cell.exit").and(cells(page, "cat"))).toHaveCount(0);
    await press(page, "Close");
  }
});
