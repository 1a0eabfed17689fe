// The main journeys in Firefox and WebKit. The other files test the page in Chromium.

import { writeFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { Key } from "selenium-webdriver";
import { puzzleRequest } from "../../src/web/cat/model/puzzles.js";
import { LONG_BUDGET_MS, cells, jsonOf, press, status, test } from "./fixtures";
import { type Browser, type Engine, withBrowser } from "./webdriver";

type Cell = { row: number; col: number };

const playCell = (browser: Browser, { row, col }: Cell) =>
  browser.click(`.playable[data-cell="${row}.${col}"]`);

/** Presses a button that copies a text, and gives what pasting then yields. */
async function copied(browser: Browser, action: string): Promise<string> {
  await browser.press(action);
  await browser.expectText("#copy-status", "Copied.");
  await browser.click("#share-dialog .primary");

  await browser.driver.executeScript(`
    const field = Object.assign(document.createElement("textarea"), { id: "pasted" });
    document.body.prepend(field);`);
  await browser.type("#pasted", Key.CONTROL, "v");
  const pasted = () => browser.driver.executeScript<string>('return document.querySelector("#pasted").value');
  await expect.poll(pasted).not.toBe("");
  const text = await pasted();
  await browser.driver.executeScript('document.querySelector("#pasted").remove()');
  return text;
}

async function keepScreenshot(browser: Browser, name: string) {
  await writeFile(test.info().outputPath(`${name}.png`), await browser.driver.takeScreenshot(), "base64");
}

for (const engine of ["Firefox", "WebKit"] as Engine[]) {
  test.describe(engine, () => {
    test("the daily board is won, copied and explained, and outlasts a reload", ({ baseURL, request }) =>
      withBrowser(engine, async (browser) => {
        await browser.open(baseURL!);
        await browser.expectText("#status", "Trap the cat");
        expect(await copied(browser, "shareBoard")).toContain("#cat/board?rows=11");

        await browser.press("daily");
        await browser.expectText("#label", "Daily board");
        const id = JSON.parse(await browser.driver.executeScript('return sessionStorage["nimcat.current"]'));
        const record = await jsonOf(request.get(`/cat/sessions/${id}/record`));
        const { walls } = await jsonOf(
          request.post(`/cat/par?budget_ms=${LONG_BUDGET_MS}`, { data: record }),
        );
        for (const wall of walls) await playCell(browser, wall);
        await browser.expectText("#status", "You win!");
        await keepScreenshot(browser, "win");
        expect(await copied(browser, "shareDay")).toMatch(/^nimcat \d{4}-.*Streak: 1 day/s);

        await browser.driver.navigate().refresh();
        await browser.expectText("#advice", "Streak: 1 day.");
        await browser.press("why");
        await browser.expectText("#status", "From the start, the catcher wins");
      }));

    test("a puzzle is missed and then solved", ({ baseURL, request }) =>
      withBrowser(engine, async (browser) => {
        await browser.open(`${baseURL}/#cat/puzzle/trap/1`);
        await browser.click(".cell.playable");
        await browser.expectText("#advice", "Not that one.");

        const record = await jsonOf(
          request.post("/cat/deal", { data: puzzleRequest({ kind: "trap", number: 1 }) }),
        );
        const { line } = await jsonOf(request.post("/cat/analysis?fields=line", { data: record }));
        for (const wall of [line[0], line[2]]) await playCell(browser, wall);
        await browser.expectText("#status", "Solved!");
      }));

    test("a friend is invited, moves are seen, and a rematch swaps the sides", ({ baseURL, page }) =>
      withBrowser(engine, async (browser) => {
        await browser.open(baseURL!);
        await browser.press("friend");
        await browser.click('[value="invite"]');
        await browser.expectText("#status", "Invite your friend");
        await page.goto(await copied(browser, "shareInvitation"));

        await browser.click(".cell.playable");
        await expect(status(page)).toHaveText("Your step");
        await page.locator(".cell.playable").first().click();
        await browser.expectText("#status", "Your wall");
        await browser.press("resign");
        await browser.click("#confirm-yes");
        await press(page, "Rematch");
        await browser.expectText("#advice", "would like a rematch");
        await browser.press("offerRematch");
        await expect(status(page)).toHaveText("Your wall");
        await cells(page, "open").first().click();
        await browser.expectText("#status", "Your step");
      }));

    test("Nim is typed, played, shared, plotted and judged", ({ baseURL }) =>
      withBrowser(engine, async (browser) => {
        await browser.open(`${baseURL}/#nim/classic?heaps=3`);
        await browser.expectText("#outcome", "wins");
        await browser.type("#editor textarea", Key.END, " 3");
        await browser.expectText("#outcome", "loses");
        await browser.click('.stone[value="3"]');
        await browser.click("#play-move");
        await browser.expectText("#play-status", "nimcat wins.");
        expect(await copied(browser, "share")).toContain("#nim/classic?heaps=0+0");
        await browser.click("#judge .primary");
        await browser.expectText("#judge-output", "first");

        // WebKit throws an error if the address changes more than 100 times in 10 seconds.
        await browser.type("#editor textarea", Key.END, " 0".repeat(60), " 7");
        await browser.expectText("#reason", "Take 7 from heap 62.");

        await browser.open(`${baseURL}/#nim/sum`);
        await browser.expectText("#plot-caption", "period of 12");
        await keepScreenshot(browser, "nim");
      }));
  });
}
