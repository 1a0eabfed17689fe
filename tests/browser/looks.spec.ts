// How the page looks on screens of several sizes: it is accessible, nothing is cut off, and nothing moves.

import { AxeBuilder } from "@axe-core/playwright";
import { type Page, expect } from "@playwright/test";
import {
  allowLongSearches,
  button,
  cell,
  cells,
  lose,
  openGame,
  playPar,
  press,
  settled,
  tap,
  test,
} from "./fixtures";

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

const BOARD_AND_CONTROLS = '#board, #modes button, #buttons :is([data-action="hint"], [data-action="why"])';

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
  "small phone": { width: 320, height: 640 },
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

      await lose(page);
      await inspect(page, "result");
      expect(await places(page, "#board")).toEqual(boardAtStart);
      await press(page, "Review");
      await press(page, /^Wall 1,/);
      await expect(page.locator("#board")).toBeInViewport({ ratio: 0.99 });
      expect(await places(page, "#board")).toEqual(boardAtStart);
      await inspect(page, "review");
      await button(page, "Rules").click();
      await expect(page.getByRole("heading", { name: "Rules" })).toBeInViewport();
      await inspect(page, "rules");
    });

    test("a win, a puzzle, a proof and an invitation are accessible", async ({ page }) => {
      await page.goto("/#cat/daily");
      await settled(page);
      await playPar(page);
      await inspect(page, "win");
      await press(page, "Why?");
      await inspect(page, "why");
      await press(page, "Puzzles");
      await cells(page, "open").first().click();
      await inspect(page, "puzzle");
      await tap(page, "Friend");
      await inspect(page, "invitation");
      await press(page, "Invite");
      await inspect(page, "clocks");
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
      for (const game of ["graph", "hackenbush", "calendar", "sum"]) {
        await page.getByRole("combobox", { name: "Game" }).selectOption(game);
        await inspect(page, game);
      }
    });
  });
}

test.describe("on a small phone", () => {
  test.use({ viewport: DEVICES["small phone"] });

  test("the first screen has the board, the other ways to play, and only buttons that work", async ({
    page,
  }) => {
    await page.goto("/");
    await expect(page.locator(".cell.playable")).not.toHaveCount(0);
    await expect(page.locator("#board")).toBeInViewport({ ratio: 0.99 });
    const onScreen = await page
      .locator("#cat :is(button, select, input):visible")
      .evaluateAll((controls) =>
        controls
          .filter((control) => control.getBoundingClientRect().top < innerHeight)
          .map((control) => (control.ariaDisabled === "true" ? "disabled" : control.textContent?.trim())),
      );
    expect(onScreen).toEqual(["Play", "Today", "Puzzles", "Friend", "?", "Hint", "Why?", "New game"]);
  });

  test("the cells of a large board are wide enough to tap, and the whole of it can be shown", async ({
    page,
  }) => {
    await openGame(page, { rows: 21, cols: 21, walls: [] });
    const { width } = (await cells(page, "cat").boundingBox())!;
    expect(width).toBeGreaterThanOrEqual(24);
    await expect(cells(page, "cat")).toBeInViewport();
    await expect(cell(page, 0, 0)).not.toBeInViewport();
    await inspect(page, "large");
    await press(page, "Whole board");
    for (const corner of [0, 20]) await expect(cell(page, corner, corner)).toBeInViewport();
  });

  test("no cell of a matrix is cut off, and a wide drawing keeps its size", async ({ page }) => {
    for (const row of ["1 2 3 4 5", "1 2 3 4 5 6 7 1000000000"]) {
      await page.goto(`/#nim/matrix?rows=${row}`);
      await expect(page.locator(".pile")).toHaveCount(row.split(" ").length);
      expect(await page.locator("#pieces").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    }

    await page.goto("/#nim/graph?moves=0: 1 2 3 4 5 6 7 8 9 10 11 12&tokens=0");
    const { width } = (await page.locator(".node circle").last().boundingBox())!;
    expect(width).toBeGreaterThanOrEqual(30);
    await inspect(page, "wide");
  });
});

/** The names of the animations that have started since the page loaded. */
async function recordAnimations(page: Page): Promise<() => Promise<string[]>> {
  await page.addInitScript(`
    window.animationNames = [];
    addEventListener("animationstart", (event) => window.animationNames.push(event.animationName));`);
  return () => page.evaluate("window.animationNames");
}

test("the cat runs off after a loss, and a win bursts into confetti", async ({ page }) => {
  const animations = await recordAnimations(page);
  await openGame(page, { walls: [] });
  await lose(page);
  await expect.poll(animations).toContain("run-off");
  await expect(page.locator("#kitten .body")).toHaveCSS("opacity", "0");
  expect(await animations()).not.toContain("burst");

  await press(page, "Try again");
  await expect(page.locator("#kitten .body")).toHaveCSS("opacity", "1");
  await playPar(page);
  await expect.poll(animations).toContain("burst");
});

test("nothing moves for a player who asks for less motion, and a win still differs from a loss", async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const animations = await recordAnimations(page);
  const colour = () => page.locator("#table").evaluate((table) => getComputedStyle(table).backgroundColor);
  await openGame(page, { walls: [] });
  await lose(page);
  await expect(page.locator("#kitten .free")).toBeVisible();
  const colourOfLoss = await colour();

  await press(page, "Try again");
  await playPar(page);
  await expect(page.locator("#kitten .caught")).toBeVisible();
  expect(await colour()).not.toBe(colourOfLoss);
  expect(await animations()).toEqual([]);
});
