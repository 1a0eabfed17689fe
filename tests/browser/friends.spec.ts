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
  playOut,
  press,
  settled,
  shared,
  status,
  test,
} from "./fixtures";

/** Opens an empty 5×5 board in which `page` is the catcher, and invites a friend to be the cat. */
async function invite(page: Page, browser: Browser) {
  await openGame(page, { rows: 5, cols: 5, walls: [] });
  const link = await shared(page, "Play a friend");
  const friend = await elsewhere(browser, link);
  await expect(status(friend)).toHaveText("Waiting for your friend…");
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

test("each holds one side, and can take back only their own move", async ({ page, browser }) => {
  const { friend } = await invite(page, browser);
  await expect(cell(friend, 0, 0)).toBeDisabled();
  await cell(page, 0, 0).click();
  await expect(cell(friend, 0, 0)).toHaveAccessibleName(/wall/);
  await expect(button(friend, "Undo")).toBeDisabled();
  await cell(friend, 2, 1).click();
  await expect(status(page)).toHaveText("Your wall");
  await expect(button(page, "Undo")).toBeDisabled();
  await button(friend, "Undo").click();
  await expect(cell(page, 2, 2)).toHaveAccessibleName(/cat/);
  await expect(button(page, "Restart")).toHaveCount(0);
  await expect(button(page, "Rematch")).toBeDisabled();
});

test("a host keeps their seat, and neither an address nor a watch link hands one over", async ({
  page,
  browser,
}) => {
  const { friend, link } = await invite(page, browser);
  await page.goto(link);
  await page.reload();
  await expect(status(page)).toHaveText("Your wall");
  await friend.reload();
  await expect(status(friend)).toHaveText("Waiting for your friend…");

  for (const address of [page.url(), friend.url(), await shared(page, "Watch link")]) {
    const watcher = await elsewhere(browser, address);
    await expect(advice(watcher)).toHaveText("You are watching this game.");
    await expect(cell(watcher, 0, 0)).toBeDisabled();
    await expect(button(watcher, "Undo")).toBeDisabled();
    await expect(button(watcher, "Restart")).toBeDisabled();
  }
  const session = await openSessionPath(page);
  const moveWithoutKey = await page.request.post(`${session}/walls`, { data: { row: 0, col: 0 } });
  expect(moveWithoutKey.status()).toBe(401);

  // Changing the side in an invitation does not give that side, because the link has only the other's key.
  const forger = await elsewhere(browser, link.replace("/cat/seat", "/catcher/seat"));
  await cell(forger, 0, 0).click();
  await expect(forger.getByRole("alert")).toContainText("This link cannot play that game");
  await expect(cells(page, "wall")).toHaveCount(0);
});

for (const asker of ["host", "friend"]) {
  test(`a rematch that the ${asker} asks for starts once the other agrees`, async ({ page, browser }) => {
    const { friend } = await invite(page, browser);
    await finish(page, friend);
    const first = asker === "host" ? page : friend;
    const second = asker === "host" ? friend : page;
    await button(first, "Rematch").click();
    await expect(advice(second)).toContainText("Your friend would like a rematch.");
    await expect(cells(second, "wall")).toHaveCount(2);
    await button(second, "Rematch").click();
    await expect(status(page)).toHaveText("Your wall");
    await expect(cells(friend, "wall")).toHaveCount(0);
    await expect(advice(friend)).not.toContainText("rematch");
  });

  test(`when the ${asker} leaves, they are asked first and the other is told`, async ({ page, browser }) => {
    const { friend } = await invite(page, browser);
    const leaver = asker === "host" ? page : friend;
    const other = asker === "host" ? friend : page;
    await button(leaver, "New game").click();
    await press(leaver, "Stay");
    await expect(cells(leaver, "")).toHaveCount(25);
    await button(leaver, "New game").click();
    await button(leaver, "Leave").click();
    await expect(status(other)).toHaveText("Your friend has left");
    await other.reload();
    await expect(status(other)).toHaveText("Your friend has left");
    await press(leaver, "Previous game");
    await expect(status(page)).toHaveText("Your wall");
    await expect(status(friend)).toHaveText("Waiting for your friend…");
  });
}

test("when both have left, whoever comes back first is told that the other is gone", async ({
  page,
  browser,
}) => {
  const { friend } = await invite(page, browser);
  for (const [first, second] of [
    [page, friend],
    [friend, page],
  ]) {
    await button(page, "New game").click();
    await press(page, "Leave");
    await expect(status(friend)).toHaveText("Your friend has left");
    await press(friend, "New game");
    await press(first, "Previous game");
    await expect(status(first)).toHaveText("Your friend has left");
    await press(second, "Previous game");
    await expect(status(page)).toHaveText("Your wall");
    await expect(status(friend)).toHaveText("Waiting for your friend…");
  }
});

test("each move keeps the notes between the two from expiring", async ({ page, browser }) => {
  const { friend, link } = await invite(page, browser);
  // An invitation ends in `/{notes}/{key}/{side}/seat`.
  const notesId = link.split("/").at(-4);
  async function notesExpiry() {
    const notes = await jsonOf(page.request.get(`/cat/sessions/${notesId}`));
    return Date.parse(notes.expires_at);
  }

  const expiryAtStart = await notesExpiry();
  // The expiry is given in whole seconds, so at least one must pass.
  await page.waitForTimeout(1100);
  await finish(page, friend);
  await expect.poll(notesExpiry).toBeGreaterThan(expiryAtStart);
});

test("an offer of a rematch is not shown once an undo has revived the game", async ({ page, browser }) => {
  const { friend } = await invite(page, browser);
  await finish(page, friend);
  await button(page, "Rematch").click();
  await expect(advice(friend)).toContainText("rematch");
  await press(friend, "Undo");
  for (const player of [page, friend]) await expect(advice(player)).not.toContainText("rematch");
});

test("a link that is opened afresh asks before it leaves a friend", async ({ page, browser, baseURL }) => {
  const { friend } = await invite(page, browser);
  const cases = [
    { answer: "Stay", friendsCells: 5 * 5, hostsStatus: "Your wall" },
    { answer: "Leave", friendsCells: 11 * 11, hostsStatus: "Your friend has left" },
  ];
  for (const { answer, friendsCells, hostsStatus } of cases) {
    await friend.goto("about:blank");
    await friend.goto(`${baseURL}/#cat/daily`);
    await press(friend, answer);
    await expect(cells(friend, "")).toHaveCount(friendsCells);
    await expect(status(page)).toHaveText(hostsStatus);
  }
});

test("a finished game is offered from its start, and its board has an opponent", async ({
  page,
  browser,
}) => {
  await openGame(page, { walls: [] });
  await playOut(page, () => cells(page, "open").last().click());
  const friend = await elsewhere(browser, await shared(page, "Play a friend"));
  await expect(status(friend)).toHaveText("Waiting for your friend…");
  await expect(cells(friend, "wall")).toHaveCount(0);

  const stranger = await elsewhere(browser, await shared(page, "This board"));
  await cell(stranger, 0, 0).click();
  await settled(stranger);
  await expect(cell(stranger, 5, 5)).toHaveAccessibleName(/open/);
});

test("the links of earlier releases still seat two players", async ({ page, browser, baseURL }) => {
  const { id } = await jsonOf(page.request.post("/cat/sessions", { data: { walls: [], play_as: "both" } }));
  await page.goto(`/#cat/live/${id}/catcher`);
  const friend = await elsewhere(browser, `${baseURL}/#cat/live/${id}/cat`);
  await cell(page, 0, 0).click();
  await cell(friend, 5, 4).click();
  await expect(cell(page, 5, 4)).toHaveAccessibleName(/cat/);
});
