// The page behind a proxy that fails. `live.spec.ts` has the troubles of the stream.

import { expect } from "@playwright/test";
import { button, cell, cells, openGame, settled, status, test } from "./fixtures";
import { Cutter } from "./proxies";

const OFFLINE = "No connection. Trying again…";

test("a lost reply is retried, shows as waiting, and moves once", async ({ page }) => {
  const session = await openGame(page, { walls: [] });
  let attempts = 0;
  await page.route("**/walls", async (route) => {
    const response = await route.fetch();
    await expect(page.locator("#table")).toHaveAttribute("aria-busy", "true");
    await (++attempts < 3 ? route.abort() : route.fulfill({ response }));
  });
  await cell(page, 0, 0).click();
  await settled(page);
  expect([attempts, (await (await page.request.get(session)).json()).version]).toEqual([3, 1]);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a move that was saved gets no complaint, even if no reply ever comes", async ({ page }) => {
  await openGame(page, { walls: [] });
  await page.route("**/walls", (route) => route.fetch().then(() => route.abort()));
  await cell(page, 0, 0).click();
  await settled(page);
  await expect(cell(page, 0, 0)).toHaveAccessibleName(/wall/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an outage shows while it lasts, and the page then says what became of the move", async ({
  page,
  baseURL,
}) => {
  const cutter = new Cutter(baseURL!);
  try {
    await page.goto(await cutter.listen());
    await page.getByLabel("Who is winning").check();
    await expect(page.locator("#winner")).toContainText("The catcher");
    const box = await page.locator("#board").boundingBox();
    cutter.down();
    await cells(page, "open").first().click();
    await page.getByLabel("The winning cells").check();
    await expect(page.getByRole("alert")).toContainText("has not answered");
    await expect(page.locator("#connection")).toHaveText(OFFLINE);
    await expect(page.locator("#winner")).toBeEmpty();
    await page.evaluate(() => scrollTo(0, 0));
    expect(await page.locator("#board").boundingBox()).toEqual(box);

    cutter.up();
    await expect(page.getByRole("alert")).toHaveText("Your last move did not arrive. Play it again.");
    await expect(page.locator("#connection")).toBeEmpty();
    await expect(page.locator("#winner")).toContainText("The catcher");
    await cells(page, "open").first().click();
    await expect(cells(page, "wall")).toHaveCount(9);
    await expect(page.getByRole("alert")).toHaveCount(0);
  } finally {
    cutter.close();
  }
});

test("after an outage a lost undo is called one, and no word of a lost hint stays", async ({
  page,
  baseURL,
}) => {
  const cutter = new Cutter(baseURL!);
  try {
    await page.goto(await cutter.listen());
    await cells(page, "open").first().click();
    for (const [name, after] of [
      ["Hint", []],
      ["Undo", ["Your undo did not arrive. Try it again."]],
    ] as const) {
      await settled(page);
      cutter.down();
      await button(page, name).click();
      await expect(page.getByRole("alert")).toContainText("answer");
      cutter.up();
      await expect(page.getByRole("alert")).toHaveText([...after]);
    }
  } finally {
    cutter.close();
  }
});

test("a request that hangs is owned up to within seconds", async ({ page }) => {
  await openGame(page, { walls: [] });
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/walls", (route) => released.then(() => route.continue()));
  await cell(page, 0, 0).click();
  await expect(page.locator("#connection")).toHaveText(OFFLINE, { timeout: 15_000 });
  release();
  await expect(page.locator("#connection")).toBeEmpty();
});

for (const failure of [
  { status: 502 },
  { status: 500, contentType: "application/problem+json", body: '{"code":"internal"}' },
]) {
  test(`a game that fails to load with ${failure.status} is waited for, and not replaced`, async ({
    page,
  }) => {
    const session = await openGame(page, { walls: [{ row: 0, col: 0 }] });
    await page.route(`**${session}`, (route) => route.fulfill(failure));
    await page.reload();
    await expect(page.locator("#connection")).toHaveText(OFFLINE);
    await expect(status(page)).toHaveText("Getting the game…");
    await expect(button(page, "New game")).toBeDisabled();
    await page.unrouteAll();
    await expect(cells(page, "wall")).toHaveCount(1);
    await expect(page.locator("#connection")).toBeEmpty();
  });
}

test("a Nim verdict is never that of another game, and comes when the server is back", async ({ page }) => {
  await page.goto("/#nim/classic");
  await expect(page.locator("#outcome")).toHaveText("The player to move wins");
  await page.route("**/nim/misere?*", (route) => route.abort());
  await page.getByRole("combobox", { name: "Game" }).selectOption("misere");
  for (const part of ["#outcome", "#verdict", "#pieces"])
    await expect(page.locator(part)).toBeEmpty({ timeout: 1 });
  await expect(page.locator("#connection")).toHaveText(OFFLINE);
  await page.unrouteAll();
  await expect(page.locator("#outcome")).toHaveText("The player to move loses");
  await expect(page.locator("#connection")).toBeEmpty();
});
