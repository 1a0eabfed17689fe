// Two people, each in a browser of their own.

import { type Browser, type Page, expect } from "@playwright/test";
import {
  advice,
  button,
  cell,
  cells,
  elsewhere,
  jsonOf,
  openGame,
  openSessionPath,
  press,
  settled,
  shared,
  status,
  tableButtons,
  tap,
  test,
} from "./fixtures";

/** Makes `page` the catcher on an empty 5×5 board, and gives the invitation for the cat. */
async function invitation(page: Page, { hasClock = true } = {}): Promise<string> {
  await openGame(page, { rows: 5, cols: 5, walls: [] });
  await tap(page, "Friend");
  await page.getByLabel("the same board").check();
  if (!hasClock) await page.getByLabel("A clock").uncheck();
  await press(page, "Invite");
  return shared(page, "Copy the invitation");
}

async function invite(page: Page, browser: Browser, options?: { hasClock: boolean }) {
  const link = await invitation(page, options);
  const friend = await elsewhere(browser, link);
  await expect(status(friend)).toHaveText("Your friend's turn");
  await expect(status(page)).toHaveText("Your wall");
  return { friend, link };
}

/** Plays the game that `invite` opened to its end: the cat is out after two steps to the left. */
async function finish(page: Page, friend: Page) {
  for (const col of [1, 0]) {
    await cell(page, 4, col).click();
    await cell(friend, 2, col).click();
  }
  await expect(status(page)).toHaveText("The cat got away. You lose.");
}

async function confirm(page: Page, label: string) {
  await page.getByRole("dialog").getByRole("button", { name: label }).press("Enter");
}

test("the first to open the invitation plays, and everyone else watches", async ({ page, browser }) => {
  const { friend, link } = await invite(page, browser);
  await page.goto(link);
  await page.reload();
  await expect(status(page)).toHaveText("Your wall");
  await friend.goto(link);
  await expect(status(friend)).toHaveText("Your friend's turn");

  const late = await elsewhere(browser, link);
  await expect(late.getByRole("alert")).toHaveText("Someone else has taken the seat, so you are watching.");
  for (const address of [page.url(), friend.url(), late.url(), await shared(page, "Watch link")]) {
    expect(address).toMatch(/#cat\/watch\/[\da-f-]{36}$/);
  }
  await cell(page, 0, 0).click();
  await expect(cell(late, 0, 0)).toHaveAccessibleName(/wall/);
  await expect(advice(late)).toHaveText("You are watching this game.");
  for (const waiting of [page, late]) await expect(waiting.locator(".cell.playable")).toHaveCount(0);
  await expect(tableButtons(friend)).toHaveText(["Resign"]);
});

test("a join whose reply is lost keeps the seat, also over a reload", async ({ page, browser }) => {
  const link = await invitation(page);
  const friend = await elsewhere(browser, "about:blank");
  await friend.route("**/join", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await friend.goto(link);
  await expect(status(page)).toHaveText("Your wall");
  await friend.unrouteAll({ behavior: "ignoreErrors" });
  await friend.reload();
  await expect(status(friend)).toHaveText("Your friend's turn");
});

test("an invitation that is cut short takes no seat", async ({ page, browser }) => {
  const link = await invitation(page);
  const friend = await elsewhere(browser, link.slice(0, -1));
  await expect(friend.getByRole("alert")).toContainText("incomplete");
  await expect(status(page)).toHaveText("Invite your friend");
});

test("the clock is on unless it is turned off, and runs for the side to move", async ({ page, browser }) => {
  const { friend } = await invite(page, browser);
  await expect(page.locator(".clock")).toHaveText(["You, the catcher 3:00", "Cat 3:00"]);
  await cell(page, 0, 0).click();
  await expect(friend.locator(".clock.running")).toHaveText(/^You, the cat 2:5/);
  await expect(friend.locator("#catcher-time")).toHaveText("3:05");

  const host = await elsewhere(browser, "about:blank");
  await invite(host, browser, { hasClock: false });
  await expect(host.locator(".clock:visible")).toHaveCount(0);
});

test("a friend who never moves loses on time", async ({ page, browser }) => {
  await page.route("**/cat/sessions", (route) => {
    const body = route.request().postDataJSON();
    return route.continue({ postData: { ...body, clock: body.clock && { initial_ms: 1000 } } });
  });
  const { friend } = await invite(page, browser);
  await cell(page, 0, 0).click();
  await expect(status(page)).toHaveText("The cat ran out of time. You win!");
  await expect(friend.locator("#cat-time")).toHaveText("0:00");
});

test("resigning asks first", async ({ page, browser }) => {
  const { friend } = await invite(page, browser);
  await cell(page, 0, 0).click();
  await tap(friend, "Resign");
  await confirm(friend, "Cancel");
  await expect(status(friend)).toHaveText("Your step");
  await tap(friend, "Resign");
  await confirm(friend, "Resign");
  await expect(status(page)).toHaveText("The cat resigned. You win!");
});

test("a rematch can be withdrawn and declined, and swaps the sides once agreed", async ({
  page,
  browser,
}) => {
  const { friend } = await invite(page, browser);
  const watcher = await elsewhere(browser, page.url());
  await finish(page, friend);
  for (const [refuser, refusal] of [
    [page, "Withdraw the offer"],
    [friend, "Decline"],
  ] as const) {
    await press(page, "Rematch");
    await expect(advice(friend)).toContainText("Your friend would like a rematch");
    await press(refuser, refusal);
    for (const player of [page, friend]) await expect(advice(player)).not.toContainText("rematch");
  }

  await press(friend, "Rematch");
  await press(page, "Accept");
  await expect(status(friend)).toHaveText("Your wall");
  await cell(friend, 0, 0).click();
  await expect(status(page)).toHaveText("Your step");
  await expect(cells(watcher, "wall")).toHaveCount(1);
});

test("a rematch that was called off leaves no button to it", async ({ page, browser }) => {
  const { friend } = await invite(page, browser);
  await finish(page, friend);
  await press(page, "Rematch");
  await press(friend, "Accept");
  await expect(status(page)).toHaveText("Your friend's turn");
  await press(friend, "Call it off");
  await expect(status(page)).toHaveText("This game is gone");
  await press(page, "Previous game");
  await press(page, "Open the rematch");
  await expect(advice(page)).toContainText("The rematch was called off, or has expired.");
  await expect(button(page, "Open the rematch")).toHaveCount(0);
});

test("leaving asks first, and then calls the game off, resigns it or withdraws the offer", async ({
  page,
  browser,
}) => {
  let { friend } = await invite(page, browser);
  await tap(page, "Puzzles");
  await confirm(page, "Cancel");
  await expect(status(page)).toHaveText("Your wall");
  await tap(page, "Puzzles");
  await confirm(page, "Leave");
  await expect(status(friend)).toHaveText("This game is gone");

  ({ friend } = await invite(page, browser));
  await cell(page, 0, 0).click();
  await settled(page);
  await tap(page, "Today");
  await confirm(page, "Leave");
  await expect(status(friend)).toHaveText("The catcher resigned. You win!");

  await press(page, "Previous game");
  await press(friend, "Rematch");
  await expect(button(page, "Accept")).toBeVisible();
  await press(friend, "New game");
  await expect(button(page, "Rematch")).toBeVisible();
});

test("an invitation that nobody has taken can be called off", async ({ page }) => {
  await invitation(page);
  const session = await openSessionPath(page);
  await press(page, "Call it off");
  await expect(status(page)).toHaveText("Trap the cat");
  expect((await page.request.get(session)).status()).toBe(404);
});

test("a link that is opened afresh asks before it leaves a friend", async ({ page, browser, baseURL }) => {
  const { friend } = await invite(page, browser);
  const cases = [
    { answer: "Cancel", friendsCells: 5 * 5, hostsStatus: "Your wall" },
    { answer: "Leave", friendsCells: 11 * 11, hostsStatus: "This game is gone" },
  ];
  for (const { answer, friendsCells, hostsStatus } of cases) {
    await friend.goto("about:blank");
    await friend.goto(`${baseURL}/#cat/daily`);
    await confirm(friend, answer);
    await settled(friend);
    await expect(cells(friend, "")).toHaveCount(friendsCells);
    await expect(status(page)).toHaveText(hostsStatus);
  }
});

test("the board of a game with a friend is shared with an opponent", async ({ page, browser }) => {
  const { friend } = await invite(page, browser);
  await finish(page, friend);
  const stranger = await elsewhere(browser, await shared(page, "This board"));
  await cell(stranger, 0, 0).click();
  await expect(cell(stranger, 2, 2)).toHaveAccessibleName(/open/);
});

test("links with a side, or with a side's key, seat two players", async ({ page, browser, baseURL }) => {
  const body = { walls: [], play_as: "both" };
  const open = await jsonOf(page.request.post("/cat/sessions", { data: body }));
  const keyed = await jsonOf(page.request.post("/cat/sessions", { data: { ...body, keys: true } }));
  const linkForms = [
    (side: string) => `${baseURL}/#cat/live/${open.id}/${side}`,
    (side: string) => `${baseURL}/#cat/join/${keyed.id}/${open.id}/${keyed.keys[side]}/${side}/seat`,
  ];
  for (const linkFor of linkForms) {
    const catcher = await elsewhere(browser, linkFor("catcher"));
    const cat = await elsewhere(browser, linkFor("cat"));
    await cell(catcher, 0, 0).click();
    await cell(cat, 5, 4).click();
    await expect(cell(catcher, 5, 4)).toHaveAccessibleName(/cat/);

    // Only the last move can be taken back, and only by its own side.
    await expect(button(catcher, "Undo")).toHaveCount(0);
    await press(cat, "Undo");
    await expect(cell(catcher, 5, 5)).toHaveAccessibleName(/cat/);
  }
});
