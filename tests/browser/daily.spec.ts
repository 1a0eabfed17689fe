// The daily board, and the streak of days won.

import { type Page, expect } from "@playwright/test";
import {
  advice,
  allowLongSearches,
  button,
  cells,
  jsonOf,
  labels,
  lose,
  openSessionPath,
  otherBrowser,
  playPar,
  press,
  settled,
  shared,
  tableButtons,
  test,
} from "./fixtures";

test.use({ timezoneId: "America/Los_Angeles" });

const label = (page: Page) => page.locator("#label");
const card = (page: Page) => page.locator("#daily-status");

/** @param time In Los Angeles, in winter. */
const setTime = (page: Page, time: string) => page.clock.setFixedTime(`${time}-08:00`);

async function openDaily(page: Page, time: string) {
  await setTime(page, time);
  await page.goto("about:blank");
  await page.goto("/#cat/daily");
  await expect(label(page)).toContainText("Daily board");
  await settled(page);
}

test("everyone gets the same board on the same date, with no help", async ({ page, browser, baseURL }) => {
  await setTime(page, "2027-02-28T20:00");
  await page.goto("/");
  await settled(page);
  await page.getByLabel("The enclosure").check();
  await press(page, "Today");
  await expect(label(page)).toHaveText("Daily board, February 28");
  await expect(card(page)).toContainText("Next board in 4 h 0 min.");
  const walls = await labels(page, "wall");
  expect(walls).toHaveLength(8);

  const other = await otherBrowser(browser, { timezoneId: "Asia/Tokyo" });
  await other.clock.setFixedTime("2027-02-28T01:00+09:00");
  await other.goto(`${baseURL}/#cat/daily`);
  await expect.poll(() => labels(other, "wall")).toEqual(walls);

  await cells(page, "open").first().click();
  await settled(page);
  await expect(tableButtons(page)).toHaveText(["Previous game"]);
  await expect(button(page, "This board")).toHaveCount(0);
  await expect(page.locator(".loop")).toHaveCount(0);
  const session = await jsonOf(page.request.get(await openSessionPath(page)));
  expect(session.ranked).toBe(true);
});

test("the player's own days make a streak, and the end shows it with a result to copy", async ({
  page,
  baseURL,
}) => {
  await allowLongSearches(page, ["par"]);
  // In UTC, these two times are on the 2nd and the 4th.
  await openDaily(page, "2027-03-02T15:00");
  await playPar(page);
  await openDaily(page, "2027-03-03T17:00");
  await expect(card(page)).toContainText("Streak: 1 day.");
  const par = await playPar(page);
  await expect(advice(page)).toHaveText(
    `It took ${par} walls. Par is ${par}. Streak: 2 days. Next board in 7 h 0 min.`,
  );

  const lines = (await shared(page, "Copy the result")).split("\n");
  expect(lines[0]).toBe("nimcat 2027-03-03 ⭐⭐⭐");
  expect(lines.slice(-2)).toEqual([
    `Caught with ${par} walls. Par is ${par}. Streak: 2 days.`,
    `${baseURL}/#cat/daily`,
  ]);

  await openDaily(page, "2027-03-04T12:00");
  await lose(page);
  await expect(card(page)).toContainText(/^The cat got away.*Streak: 0 days./);
});

test("a tab that is left open overnight does not pass yesterday's score for today's", async ({ page }) => {
  await openDaily(page, "2027-03-02T23:00");
  await playPar(page);
  await expect(button(page, "Copy today's result")).toBeVisible();

  await setTime(page, "2027-03-03T07:00");
  await expect(card(page)).toContainText("The same board for everyone, and one try. Streak: 1 day.");
  await expect(button(page, "Copy today's result")).toHaveCount(0);
  await expect(advice(page)).toContainText("Today's board is ready.");
  expect(await shared(page, "Copy the result")).toMatch(/^nimcat 2027-03-02.*Caught with/s);
  await press(page, "Today's board");
  await expect(label(page)).toHaveText("Daily board, March 3");
});

test("a board that is finished after midnight keeps its date, counts, and can be copied", async ({
  page,
}) => {
  await openDaily(page, "2027-03-02T23:59");
  await setTime(page, "2027-03-03T00:01");
  await page.reload();
  await expect(advice(page)).toContainText("This is the board of March 2.");
  await expect(button(page, "Today")).toHaveAttribute("aria-current", "false");
  await playPar(page);
  expect(await shared(page, "Copy the result")).toMatch(/^nimcat 2027-03-02.*Streak: 1 day/s);
});

test("neither many new games nor a lost session grant a second try", async ({ page }) => {
  await openDaily(page, "2027-03-02T12:00");
  for (let turn = 0; turn < 2; turn++) {
    await cells(page, "open").first().click();
    await settled(page);
  }
  const position = await labels(page, "(wall|cat)");
  const session = await openSessionPath(page);
  const key = await page.evaluate(() => JSON.parse(localStorage.getItem("nimcat.games")!)[0].key);

  await press(page, "Play");
  for (let count = 0; count < 31; count++) {
    await button(page, "New game").press("Enter");
    await settled(page);
  }
  await press(page, "Today");
  expect(await labels(page, "(wall|cat)")).toEqual(position);

  await expect(await page.request.delete(session, { headers: { "Session-Key": key } })).toBeOK();
  await press(page, "Reopen this board");
  expect(await labels(page, "(wall|cat)")).toEqual(position);
});

test("today's board leaves the player's set-up alone", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("You play").selectOption("cat");
  await page.getByLabel("Size").selectOption("7");
  await settled(page);
  await press(page, "Today");
  await page.reload();
  await expect(page.getByLabel("You play")).toHaveValue("cat");
  await press(page, "Deal a board");
  await expect(cells(page, "")).toHaveCount(49);
});
