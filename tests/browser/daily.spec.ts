import { type Page, expect } from "@playwright/test";
import {
  button,
  cell,
  cells,
  elsewhere,
  labels,
  openSession,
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

async function playPar(page: Page): Promise<number> {
  const record = await (await page.request.get(`${await openSession(page)}/record`)).json();
  const { walls } = await (await page.request.post("/cat/par", { data: record })).json();
  for (const { row, col } of walls) await cell(page, row, col).click();
  await settled(page);
  return walls.length;
}

test("everyone gets the same daily board, with no help and one try", async ({ page, browser, baseURL }) => {
  await page.goto("/");
  await settled(page);
  await page.getByLabel("The enclosure").check();
  await press(page, "Today's board");
  for (const zone of ["Pacific/Kiritimati", "Pacific/Pago_Pago"]) {
    const other = await elsewhere(browser, `${baseURL}/#cat/daily`, zone);
    await expect.poll(() => labels(other, "wall")).toEqual(await labels(page, "wall"));
  }
  await cells(page, "open").first().click();
  await settled(page);
  for (const name of ["Hint", "Undo", "Why?", "Restart", "Play a friend", "This board", "Copy the result"])
    await expect(button(page, name)).toBeDisabled();
  await expect(page.locator(".loop")).toHaveCount(0);
  expect((await (await page.request.get(await openSession(page))).json()).ranked).toBe(true);

  await press(page, "New game");
  await press(page, "Today's board");
  await expect(cells(page, "wall")).toHaveCount(9);
});

test("days won in a row make a streak, and a result can be copied", async ({ page, baseURL }) => {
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
