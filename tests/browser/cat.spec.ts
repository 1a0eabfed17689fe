import { expect } from "@playwright/test";
import { button, cell, cells, labels, openGame, settled, test } from "./fixtures";

test("the page deals a winnable board, and hints win it", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Who is winning").check();
  await expect(page.locator("#winner")).toContainText("The catcher");
  while (await button(page, "Hint").isVisible()) {
    await button(page, "Hint").click();
    await cells(page, "open, best move").click();
    await settled(page);
  }
  await expect(page.locator("#status")).toHaveText("The cat is caught. You win!");
});

test("a lost game is reviewed move by move", async ({ page }) => {
  await openGame(page, { walls: [{ row: 0, col: 3 }, { row: 1, col: 9 }, { row: 5, col: 1 }], opponent: "perfect" });
  await cell(page, 5, 4).click();
  await settled(page);
  while (await button(page, "Hint").isVisible()) {
    await cells(page, "open").first().click();
    await settled(page);
  }
  await expect(page.locator("#status")).toHaveText("The cat got away. You lose.");

  await button(page, "Review").click();
  await expect(page.locator("#status")).toContainText(/Move 1 of \d+: a mistake/);
  await expect(page.locator("#review-summary")).toContainText("1 move gave a win away");
  await expect(cells(page, "open, best move")).toHaveCount(1);
  await button(page, "← Back").click();
  await expect(page.locator("#status")).toHaveText("The start: catcher winning");
  await expect(cells(page, "wall")).toHaveCount(3);
  await button(page, /^3\. Wall/).click();
  await expect(cells(page, "wall")).toHaveCount(5);
  await button(page, "Close").click();
  await expect(page.locator("#status")).toContainText("got away");
});

test("two people play one session live", async ({ page, context }) => {
  await openGame(page, { walls: [] });
  await button(page, "Play a friend").click();
  await expect(page.locator("#link-note")).toContainText("plays the cat");
  const friend = await context.newPage();
  await friend.goto(await page.locator("#link").inputValue());
  await expect(friend.locator("#status")).toHaveText("Waiting for the catcher…");
  await expect(cell(friend, 0, 0)).toBeDisabled();

  await cell(page, 0, 0).click();
  await expect(cell(friend, 0, 0)).toHaveAccessibleName(/wall/);
  await cell(friend, 5, 4).click();
  await expect(cell(page, 5, 4)).toHaveAccessibleName(/cat/);
  await expect(page.locator("#status")).toHaveText("Your wall");
});

test("a link shares the board, and a reload or a later visit resumes the game", async ({ page, context }) => {
  await openGame(page, { seed: 1, opponent: "two_distance" });
  const start = await labels(page, "wall");
  await cell(page, 8, 7).click();
  await settled(page);
  await page.reload();
  await expect(cells(page, "wall")).toHaveCount(9);
  await page.goto("/");
  await expect(cells(page, "wall")).toHaveCount(9);

  await button(page, "This board").click();
  await expect(page.locator("#link")).toHaveValue(/board/);
  const other = await context.newPage();
  await other.goto(await page.locator("#link").inputValue());
  await expect.poll(() => labels(other, "wall")).toEqual(start);
  await expect(other.getByLabel("Opponent")).toHaveValue("two_distance");
});

test("the keyboard alone plays, undoes and restarts", async ({ page }) => {
  await openGame(page, { walls: [] });
  await page.getByRole("link", { name: "API" }).focus();
  for (const [count, keys] of [["Tab", "ArrowUp", "ArrowUp", "Enter"], ["ArrowLeft", "Space"]].entries()) {
    for (const key of keys) await page.keyboard.press(key);
    await settled(page);
    await expect(cells(page, "wall")).toHaveCount(count + 1);
  }
  await expect(cell(page, 3, 4)).toHaveAccessibleName(/wall/);
  for (const [count, keys] of [[1, ["Tab", "Tab", "Enter"]], [0, ["Tab", "Enter"]]] as const) {
    for (const key of keys) await page.keyboard.press(key);
    await expect(cells(page, "wall")).toHaveCount(count);
    await settled(page);
  }
});

test("the form chooses the side, the opponent and the difficulty", async ({ page }) => {
  await openGame(page, { walls: [] });
  await page.getByLabel("Difficulty").selectOption("easy");
  await button(page, "Deal a board").click();
  await expect(cells(page, "wall")).toHaveCount(8);
  await page.getByLabel("The winning cells").check();
  await expect(cells(page, "open, winning")).toHaveCount(112);

  await page.getByLabel("You play").selectOption("cat");
  await page.getByLabel("Opponent").selectOption("perfect");
  await button(page, "Deal a board").click();
  await expect(page.locator("#status")).toHaveText("Your step");
  await cells(page, "open, winning").first().click();
  await expect(cells(page, "wall")).toHaveCount(10);
});

test("the enclosure stays put while hints fill its gaps", async ({ page }) => {
  await openGame(page, { seed: 1 });
  await page.getByLabel("The enclosure").check();
  await expect(page.locator("#ring")).toContainText("The ring holds");
  const [ring, gaps] = [await page.locator(".loop").getAttribute("points"), await cells(page, "open, gap").count()];
  await button(page, "Hint").click();
  await cells(page, "open, best move, gap").click();
  await expect(page.locator("#ring")).toContainText(`${gaps - 1} gaps`);
  await expect(page.locator(".loop")).toHaveAttribute("points", ring!);
});

test("a lost reply is retried, shows as waiting, and moves once", async ({ page }) => {
  const session = await openGame(page, { walls: [] });
  let attempts = 0;
  await page.route("**/walls", async (route) => {
    const response = await route.fetch();
    await expect(page.locator(".table")).toHaveAttribute("aria-busy", "true");
    await (++attempts < 3 ? route.abort() : route.fulfill({ response }));
  });
  await cell(page, 0, 0).click();
  await settled(page);
  expect([attempts, (await (await page.request.get(session)).json()).version]).toEqual([3, 1]);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await page.route("**/walls", (route) => route.abort());
  await cell(page, 0, 1).click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await expect(cell(page, 0, 1)).toHaveAccessibleName(/open/);
});

test("a broken link shows the server's words as text", async ({ page }) => {
  await page.goto(`/#cat/board?opponent=${encodeURIComponent("<img src=x>")}`);
  await expect(page.getByRole("alert")).toContainText('"<img src=x>" is not one of the choices');
  await button(page, "New game").click();
  await expect(cells(page, "cat")).toHaveCount(1);
});

test.describe("with short-lived sessions", () => {
  test.use({ flags: "--session-ttl 4s" });

  test("an expired game says so", async ({ page }) => {
    await openGame(page, { walls: [] });
    await expect(page.locator("#status")).toHaveText("This game has expired");
    await expect(cell(page, 0, 0)).toBeDisabled();
    await page.reload();
    await expect(page.getByRole("alert")).toContainText("expired, so here is a new one");
  });
});

test("the coach says nothing when it could not ask", async ({ page }) => {
  await openGame(page, { seed: 1 });
  await page.getByLabel("Who is winning").check();
  await expect(page.locator("#winner")).toContainText("The catcher");
  await page.route("**/analysis", (route) => route.abort());
  await cell(page, 8, 7).click();
  await expect(page.getByRole("alert")).toContainText("cannot be reached");
  await expect(page.locator("#winner")).toBeHidden();
});
