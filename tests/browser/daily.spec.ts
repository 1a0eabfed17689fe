// The daily board, and the streak of days won.

import { type Page, expect } from "@playwright/test";
import {
  LONG_BUDGET_MS,
  allowLongSearches,
  button,
  cell,
  cells,
  jsonOf,
  labels,
  openSessionPath,
  otherBrowser,
  playOut,
  press,
  settled,
  shared,
  test,
} from "./fixtures";

async function openDaily(page: Page, time: string) {
  await page.clock.setFixedTime(time);
  await page.goto("/#nim");
  await page.goto("/#cat/daily");
  await expect(page.locator("#advice")).toContainText("Daily board");
  await settled(page);
}

/** Wins the open game with the walls of its par, and gives their number. */
async function playPar(page: Page): Promise<number> {
  const session = await openSessionPath(page);
  const record = await jsonOf(page.request.get(`${session}/record`));
  const { walls } = await jsonOf(page.request.post(`/cat/par?budget_ms=${LONG_BUDGET_MS}`, { data: record }));
  expect(walls).not.toHaveLength(0);
  for (const { row, col } of walls) await cell(page, row, col).click();
  await settled(page);
  return walls.length;
}

test("everyone gets the same daily board, with no help and one try", async ({ page, browser, baseURL }) => {
  // The clock is fixed, so that midnight cannot pass during the test. At this time, it is the day after in one
  // of the two zones below, and the day before in the other.
  const now = "2027-02-28T10:30Z";
  await page.clock.setFixedTime(now);
  await page.goto("/");
  await settled(page);
  await page.getByLabel("The enclosure").check();
  await press(page, "Today's board");
  await expect(page.locator("#advice")).toContainText("Daily board");
  const walls = await labels(page, "wall");
  expect(walls).toHaveLength(8);

  for (const timezoneId of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const other = await otherBrowser(browser, { timezoneId });
    await other.clock.setFixedTime(now);
    await other.goto(`${baseURL}/#cat/daily`);
    await expect.poll(() => labels(other, "wall")).toEqual(walls);
  }

  await cells(page, "open").first().click();
  await settled(page);
  for (const name of ["Hint", "Undo", "Why?", "Restart", "Play a friend", "This board", "Copy the result"]) {
    await expect(button(page, name)).toBeDisabled();
  }
  await expect(page.locator(".loop")).toHaveCount(0);
  const session = await jsonOf(page.request.get(await openSessionPath(page)));
  expect(session.ranked).toBe(true);

  await press(page, "New game");
  await press(page, "Today's board");
  await expect(cells(page, "wall")).toHaveCount(9);
});

test("days won in a row make a streak, and a result can be copied", async ({ page, baseURL }) => {
  await allowLongSearches(page, ["par"]);
  const daily = page.locator("#daily-status");
  await openDaily(page, "2027-02-28T23:00Z");
  await playPar(page);
  await openDaily(page, "2027-03-01T01:00Z");
  await expect(daily).toContainText("Streak: 1 day.");
  const par = await playPar(page);
  await expect(daily).toContainText("Par is");
  expect(await shared(page, "Copy the result")).toBe(
    `nimcat 2027-03-01 🐈\nCaught with ${par} walls. Par is ${par}. Streak: 2 days.\n${baseURL}/#cat/daily`,
  );

  await openDaily(page, "2027-03-02T12:00Z");
  await playOut(page, () => cells(page, "open").last().click());
  await expect(daily).toContainText(/^The cat got away.*Streak: 0 days.$/);
});
