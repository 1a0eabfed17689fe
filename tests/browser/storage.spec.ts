// What the browser stores: that of earlier releases, and that which two tabs share.

import { readFile } from "node:fs/promises";
import { type Page, expect } from "@playwright/test";
import { cell, cells, jsonOf, labels, press, settled, status, test } from "./fixtures";

const storedNames = (page: Page) => page.evaluate(() => Object.keys(localStorage).sort());

/** Fills the browser's storage before the page has loaded. */
async function store(page: Page, entries: Record<string, string>) {
  await page.goto("/healthz");
  await page.evaluate((entries) => Object.assign(localStorage, entries), entries);
}

test("the link that the first release stored opens its game, and is then deleted", async ({
  page,
  baseURL,
}) => {
  const { id } = await jsonOf(page.request.post("/cat/sessions", { data: { walls: [], play_as: "both" } }));
  await store(page, { "nimcat.game": `${baseURL}/#cat/live/${id}/cat` });
  await page.goto("/");
  await expect(status(page)).toHaveText("Your friend's turn");
  expect(await storedNames(page)).not.toContain("nimcat.game");
});

test("the keys, streak and games of release b598941 are kept, and its entries deleted", async ({ page }) => {
  const create = (body: object) =>
    jsonOf(page.request.post("/cat/sessions", { data: { ...body, keys: true } }));
  const solo = await create({ walls: [{ row: 0, col: 0 }] });
  const shared = await create({ walls: [], play_as: "both" });
  const values: Record<string, string> = {
    SOLO_ID: solo.id,
    SOLO_KEY: solo.keys.owner,
    FRIEND_ID: shared.id,
    FRIEND_KEY: shared.keys.catcher,
  };
  const fixture = await readFile(new URL("../page/stored-by-b598941.json", import.meta.url), "utf8");
  const entries = JSON.parse(fixture.replace(/(SOLO|FRIEND)_(ID|KEY)/g, (name) => values[name]));
  await page.clock.setFixedTime("2026-12-28T12:00");
  await store(
    page,
    Object.fromEntries(Object.entries(entries).map(([name, value]) => [name, JSON.stringify(value)])),
  );

  await page.goto("/");
  await expect(page.locator("#daily-status")).toContainText("Streak: 2 days.");
  await expect(page.getByLabel("The enclosure")).toBeChecked();
  await cell(page, 0, 1).click();
  await settled(page);
  await expect(cells(page, "wall")).toHaveCount(2);
  await press(page, "Previous game");
  await cell(page, 0, 0).click();
  await expect(status(page)).toHaveText("Your friend's turn");

  await page.getByRole("link", { name: "Nim" }).click();
  await expect(page.locator("#editor textarea")).toHaveValue("8 13");
  const keptNames = (await storedNames(page)).filter((name) => name in entries);
  expect(keptNames).toEqual(["nimcat.current", "nimcat.nim", "nimcat.nim.wythoff"]);
});

test("two tabs keep each other's games", async ({ page, context }) => {
  const other = await context.newPage();
  const boards = [];
  for (const tab of [page, other]) {
    await tab.goto("/#cat/daily");
    await settled(tab);
  }
  for (const tab of [page, other]) {
    await press(tab, "Deal a board");
    await cells(tab, "open").first().click();
    await settled(tab);
    boards.push(await labels(tab, "wall"));
  }
  await page.reload();
  await expect.poll(() => labels(page, "wall")).toEqual(boards[0]);
  await press(page, "Previous game");
  expect(await labels(page, "wall")).toEqual(boards[1]);
});
