// The page behind a proxy that fails. `live.spec.ts` tests failures of the stream of events.

import { type Route, expect } from "@playwright/test";
import {
  FIRST_WALLS,
  button,
  cell,
  cells,
  jsonOf,
  openGame,
  settled,
  status,
  stopClock,
  test,
} from "./fixtures";
import { BreakableProxy } from "./proxies";

const OFFLINE = "No connection. Trying again…";

test("a lost reply is retried, shows as waiting, and moves once", async ({ page }) => {
  const session = await openGame(page, { walls: [] });
  let attempts = 0;
  await page.route("**/walls", async (route) => {
    const response = await route.fetch();
    await expect(page.locator("#table")).toHaveAttribute("aria-busy", "true");
    attempts++;
    if (attempts < 3) await route.abort();
    else await route.fulfill({ response });
  });
  await cell(page, 0, 0).click();
  await settled(page);
  expect(attempts).toBe(3);
  const { version } = await jsonOf(page.request.get(session));
  expect(version).toBe(1);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("a move that was saved gets no complaint, even if no reply ever comes", async ({ page }) => {
  await openGame(page, { walls: [] });
  await page.route("**/walls", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await cell(page, 0, 0).click();
  await settled(page);
  await expect(cell(page, 0, 0)).toHaveAccessibleName(/wall/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("an outage shows while it lasts, and the page then says what became of the move", async ({
  page,
  baseURL,
}) => {
  const proxy = new BreakableProxy(baseURL!);
  try {
    await page.goto(await proxy.listen());
    await page.getByLabel("Who is winning").check();
    await expect(page.locator("#winner")).toContainText("The catcher");
    const box = await page.locator("#board").boundingBox();
    proxy.down();
    await cells(page, "open").first().click();
    await page.getByLabel("The winning cells").check();
    await expect(page.getByRole("alert")).toContainText("has not answered");
    await expect(page.locator("#connection")).toHaveText(OFFLINE);
    await expect(page.locator("#winner")).toBeEmpty();
    await page.evaluate(() => scrollTo(0, 0));
    expect(await page.locator("#board").boundingBox()).toEqual(box);

    proxy.up();
    await expect(page.getByRole("alert")).toHaveText("Your last move did not arrive. Play it again.");
    await expect(page.locator("#connection")).toBeEmpty();
    await expect(page.locator("#winner")).toContainText("The catcher");
    await cells(page, "open").first().click();
    await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS + 1);
    await expect(page.getByRole("alert")).toHaveCount(0);
  } finally {
    proxy.close();
  }
});

test("after an outage a lost undo is called one, and no word of a lost hint stays", async ({
  page,
  baseURL,
}) => {
  const proxy = new BreakableProxy(baseURL!);
  try {
    await page.goto(await proxy.listen());
    await cells(page, "open").first().click();
    const cases = [
      { name: "Hint", alertsAfterwards: [] },
      { name: "Undo", alertsAfterwards: ["Your undo did not arrive. Try it again."] },
    ];
    for (const { name, alertsAfterwards } of cases) {
      await settled(page);
      proxy.down();
      await button(page, name).click();
      await expect(page.getByRole("alert")).toContainText("answer");
      proxy.up();
      await expect(page.getByRole("alert")).toHaveText(alertsAfterwards);
    }
  } finally {
    proxy.close();
  }
});

test("the page says within seconds that a request hangs", async ({ page }) => {
  await stopClock(page);
  await openGame(page, { walls: [] });
  const heldRequests: Route[] = [];
  await page.route("**/walls", (route) => {
    heldRequests.push(route);
  });
  await cell(page, 0, 0).click();
  await expect.poll(() => heldRequests.length).toBe(1);
  await expect(page.locator("#connection")).toBeEmpty();

  await page.clock.fastForward(10_000);
  await expect(page.locator("#connection")).toHaveText(OFFLINE);
  await heldRequests[0].continue();
  await expect(page.locator("#connection")).toBeEmpty();
});

const FAILURES = [
  { status: 502 },
  { status: 500, contentType: "application/problem+json", body: '{"code":"internal"}' },
];

for (const failure of FAILURES) {
  test(`a game that fails to load with ${failure.status} is waited for, and not replaced`, async ({
    page,
  }) => {
    const session = await openGame(page, { walls: [{ row: 0, col: 0 }] });
    await page.route(`**${session}`, (route) => route.fulfill(failure));
    await page.reload();
    await expect(page.locator("#connection")).toHaveText(OFFLINE);
    await expect(status(page)).toHaveText("Getting the game…");
    await expect(button(page, "Deal a board")).toBeDisabled();
    await page.unrouteAll();
    await expect(cells(page, "wall")).toHaveCount(1);
    await expect(page.locator("#connection")).toBeEmpty();
  });
}

for (const [status, message] of [
  [403, "The server refused that, with error 403."],
  [413, "That is larger than this server accepts."],
] as const) {
  test(`a proxy's ${status} is reported at once in both tabs, and not retried`, async ({ page }) => {
    await openGame(page, { walls: [] });
    let attempts = 0;
    await page.route(/\/walls|\/nim\/classic\?/, (route) => {
      attempts++;
      return route.fulfill({ status, contentType: "text/html", body: "<h1>No</h1>" });
    });
    await cell(page, 0, 0).click();
    await expect(page.getByRole("alert")).toHaveText(message);
    await expect(cells(page, "wall")).toHaveCount(0);
    await page.getByRole("link", { name: "Nim" }).click();
    await expect(page.getByRole("alert")).toHaveText(message);
    expect(attempts).toBe(2);
    await expect(page.locator("#connection")).toBeEmpty();
  });
}

test("a Nim verdict is never that of another game, and comes when the server is back", async ({ page }) => {
  await page.goto("/#nim/classic");
  await expect(page.locator("#outcome")).toHaveText("The player to move wins");
  await page.route("**/nim/misere?*", (route) => route.abort());
  await page.getByRole("combobox", { name: "Game" }).selectOption("misere");
  // The old verdict must go at once, so this reads the texts once and does not wait for them.
  expect(await page.locator("#outcome, #verdict, #pieces").allTextContents()).toEqual(["", "", ""]);
  await expect(page.locator("#connection")).toHaveText(OFFLINE);
  await page.unrouteAll();
  await expect(page.locator("#outcome")).toHaveText("The player to move loses");
  await expect(page.locator("#connection")).toBeEmpty();
});
