// A game against the server, from the deal to its result.

import { type Page, expect } from "@playwright/test";
import {
  FIRST_WALLS,
  advice,
  allowLongSearches,
  button,
  cell,
  cells,
  elsewhere,
  jsonOf,
  labels,
  lose,
  openGame,
  openSessionPath,
  playOut,
  playPar,
  press,
  settled,
  shared,
  status,
  test,
} from "./fixtures";

/** A board on which the cat is already shut in. */
const PEN = ["#######", "#######", "##...##", "##.C.##", "##...##", "#######", "#######"];

test("hints win a dealt board, and the result sets it against par", async ({ page }) => {
  await allowLongSearches(page, ["hint"]);
  await page.goto("/");
  let hints = 0;
  await playOut(page, async () => {
    await button(page, "Hint").click();
    await cells(page, "open, best move").click();
    hints++;
  });
  await expect(status(page)).toHaveText("The cat is caught. You win!");
  await expect(advice(page)).toContainText(
    new RegExp(`^It took ${hints} walls. Par is .*You used ${hints} hints.$`),
  );
});

test("the par game can be watched to the catch", async ({ page }) => {
  await allowLongSearches(page, ["par"]);
  await openGame(page, { walls: [] });
  await cell(page, 10, 0).click();
  await settled(page);
  await press(page, "Undo");
  await lose(page);
  await expect(advice(page)).toHaveText(
    "It got out after 5 walls. It can be caught with 10 walls. You took back 1 move.",
  );
  await press(page, "Par game");
  await expect(status(page)).toHaveText("The par game: 10 walls");
  await button(page, /^Wall 10,/).click();
  await expect(cells(page, "wall")).toHaveCount(10);
  await expect(button(page, "Next →")).toHaveCount(0);
});

test("a win that is shorter than any that the server found is the par game", async ({ page }) => {
  await openGame(page, { board: PEN });
  const slowWin = Array.from({ length: 36 }, () => ({ row: 0, col: 0 }));
  const par = { at_least: 1, at_most: slowWin.length, proved: false, walls: slowWin };
  await page.route("**/par?*", (route) => route.fulfill({ json: par }));
  await lose(page);
  const [, walls] = (await advice(page).innerText()).match(/^It took (\d+) walls/)!;
  await expect(advice(page)).toContainText(`Par is between 1 and ${walls}.`);
  await press(page, "Par game");
  await expect(status(page)).toHaveText(`The par game: ${walls} walls`);
  await expect(advice(page)).toContainText("This is your own game.");
});

test("a win in par earns three stars, can be shared, and leads to the next level", async ({ page }) => {
  await allowLongSearches(page, ["par"]);
  await page.goto("/");
  await expect(page.locator("#label")).toHaveText("Level 1: Kitten");
  await expect(page.locator(".route")).toHaveCount(1);
  const walls = await playPar(page);
  await expect(page.getByRole("img", { name: "3 of 3 stars" })).toBeVisible();

  const [title, ...otherLines] = (await shared(page, "Share")).split("\n");
  expect(title).toBe("nimcat · Level 1: Kitten ⭐⭐⭐");
  expect(otherLines.join("").match(/🟩|🟨|🟧|🟥/g)).toHaveLength(walls);
  expect(otherLines.at(-1)).toContain("#cat/board?");

  await press(page, "Next level");
  await page.reload();
  await expect(page.locator("#label")).toHaveText("Level 2: House cat");
  await expect(page.getByLabel("Level")).toHaveValue("2");
});

test("the cat's result counts steps", async ({ page }) => {
  await openGame(page, { rows: 3, cols: 3, walls: [], play_as: "cat", to_move: "cat" });
  await cell(page, 1, 0).click();
  await expect(advice(page)).toContainText("You got out in 1 step.");
});

test("the rules can be read at any time, and the page says how to win from a pen", async ({ page }) => {
  await openGame(page, { board: PEN });
  await expect(advice(page)).toHaveText("The cat is shut in. To win, leave it no cell to step to.");
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText("no open cell to step to", { useInnerText: true });
  await page.keyboard.press("Escape");

  await page.getByLabel("Level").selectOption("custom");
  await page.getByLabel("To win").selectOption("enclosed");
  await page.getByLabel("Size").selectOption("7");
  await press(page, "Deal a board");
  await expect(cells(page, "")).toHaveCount(49);
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText("as soon as the cat has no way out", {
    useInnerText: true,
  });
});

/** The values that a drop-down list offers. The test fails if there are none. */
async function optionValues(page: Page, label: string): Promise<string[]> {
  const options = page.getByLabel(label).locator("option");
  await expect(options).not.toHaveCount(0);
  return options.evaluateAll((elements: HTMLOptionElement[]) => elements.map((option) => option.value));
}

test("every choice of the form deals a board, and leaves the keyboard on it", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  async function expectDeal(size: number) {
    await press(page, "Deal a board");
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expect(page.locator(".cell")).toHaveCount(size ** 2);
    await expect(page.locator(".cell:focus")).toHaveAccessibleName(/: cat$/);
  }

  // The last level on offer is the one that lets the player set each option.
  for (const level of await optionValues(page, "Level")) {
    await page.getByLabel("Level").selectOption(level);
    await expectDeal(11);
  }
  for (const side of ["catcher", "cat", "both"]) {
    await page.getByLabel("You play").selectOption(side);
    for (const size of await optionValues(page, "Size")) {
      await page.getByLabel("Size").selectOption(size);
      await expectDeal(Number(size));
    }
  }
});

test("a double tap on Undo undoes once, also where both taps count as single ones", async ({ page }) => {
  await openGame(page, { walls: [] });
  for (const col of [0, 2, 4]) await cell(page, 10, col).click();
  await settled(page);
  // Both events are made at once, so their times lie close together however slow the machine is.
  const taps = await page.evaluateHandle(() =>
    [1, 2].map(() => new MouseEvent("click", { bubbles: true, detail: 1 })),
  );
  for (let count = 0; count < 2; count++) {
    await button(page, "Undo").evaluate((undo, taps) => undo.dispatchEvent(taps.shift()!), taps);
    await settled(page);
  }
  await expect(cells(page, "wall")).toHaveCount(2);
});

test("a game that was restarted or replaced can be had back", async ({ page }) => {
  await openGame(page, { walls: [] });
  await cell(page, 0, 0).click();
  for (const discard of ["Restart", "New game"]) {
    await settled(page);
    await button(page, discard).dblclick();
    await expect(button(page, "Undo")).toHaveCount(0);
    await press(page, "Previous game");
    await expect.poll(() => labels(page, "wall")).toEqual(["Row 0, column 0: wall"]);
  }
});

test("Previous game stands by the board, and goes through every board that was left, played or not", async ({
  page,
}) => {
  for (const col of [0, 1, 2]) {
    await openGame(page, { walls: [{ row: 0, col }] });
  }
  await expect(page.locator("#table").getByRole("button", { name: "Previous game" })).toBeVisible();
  for (const col of [1, 0, 2, 1]) {
    await press(page, "Previous game");
    await expect.poll(() => labels(page, "wall")).toEqual([`Row 0, column ${col}: wall`]);
  }
});

test("a reload or a later visit resumes the game, and the address gives it to nobody", async ({
  page,
  context,
  browser,
}) => {
  await openGame(page, { seed: 1 });
  await cell(page, 8, 7).click();
  await settled(page);
  await page.reload();
  await expect(cells(page, "wall")).toHaveCount(9);
  expect(new URL(page.url()).hash).toBe("#cat");
  const later = await context.newPage();
  await later.goto("/");
  await expect(cells(later, "wall")).toHaveCount(9);
  const stranger = await elsewhere(browser, page.url());
  await expect(cells(stranger, "wall")).toHaveCount(FIRST_WALLS);
});

test("a link shares the board, and is refused wherever it is cut short", async ({ page, browser }) => {
  await openGame(page, { seed: 1, opponent: "two_distance" });
  const startingWalls = await labels(page, "wall");
  expect(startingWalls).toHaveLength(8);
  const link = await shared(page, "This board");
  const other = await elsewhere(browser, link);
  await expect.poll(() => labels(other, "wall")).toEqual(startingWalls);
  const { opponent } = await jsonOf(other.request.get(await openSessionPath(other)));
  expect(opponent).toBe("two_distance");

  // A link that is opened on a later visit leaves the last game within reach.
  await cell(other, 8, 7).click();
  await settled(other);
  await other.goto("about:blank");
  await other.goto(link);
  await press(other, "Previous game");
  await expect(cells(other, "wall")).toHaveCount(9);

  // So does one that was cut short.
  await other.goto("about:blank");
  await other.goto(link.slice(0, -20));
  await expect(other.getByRole("alert")).toContainText("incomplete");
  await expect(cells(other, "wall")).toHaveCount(9);

  const damagedLinks = [
    link.slice(0, -1),
    link.split("&win_rule")[0],
    // This one ends in the middle of the list of walls.
    link.slice(0, link.indexOf("_") + 4),
    link.split("&cols")[0],
    link.replace("two_distance", encodeURIComponent("<img src=x>")),
  ];
  for (const damagedLink of damagedLinks) {
    const fresh = await elsewhere(browser, damagedLink);
    await expect(fresh.getByRole("alert")).toHaveText(
      "This link is incomplete or damaged. Ask for it again.",
    );
    await expect(cells(fresh, "cat")).toHaveCount(0);
    await press(fresh, "New game");
    await expect(cells(fresh, "cat")).toHaveCount(1);
  }
});

test("the keyboard alone plays and undoes", async ({ page }) => {
  await openGame(page, { walls: [] });
  await cell(page, 5, 5).focus();
  const steps = [
    { keys: ["ArrowUp", "ArrowUp", "Enter"], walls: 1 },
    { keys: ["ArrowLeft", "Space"], walls: 2 },
    // After the board come "Hint", "Why?", "New game" and "Undo".
    { keys: ["Tab", "Tab", "Tab", "Tab", "Enter"], walls: 1 },
    { keys: ["Enter"], walls: 0 },
  ];
  for (const { keys, walls } of steps) {
    for (const key of keys) await page.keyboard.press(key);
    await expect(cells(page, "wall")).toHaveCount(walls);
    await settled(page);
  }
});

test.describe("with short-lived sessions", () => {
  test.use({ flags: "--session-ttl 4s" });

  test("a game that expires while it is open says so", async ({ page }) => {
    await page.goto("/");
    await expect(status(page)).toHaveText("This game has expired");
    await expect(cells(page, "open").first()).toBeDisabled();

    await page.reload();
    await expect(page.getByRole("alert")).toHaveText("Your last game has expired, so here is a new one.");
  });
});

test("a link to a game that is gone says so, and deals a new one", async ({ page }) => {
  const { id } = await jsonOf(page.request.post("/cat/sessions", { data: { walls: [] } }));
  await expect(await page.request.delete(`/cat/sessions/${id}`)).toBeOK();
  await page.goto(`/#cat/live/${id}`);
  await expect(page.getByRole("alert")).toContainText("expired, so here is a new one");
  await expect(cells(page, "wall")).toHaveCount(FIRST_WALLS);
});

test("a game with a limit counts its walls, in the advice, the coach, the result and the link", async ({
  page,
  browser,
}) => {
  await openGame(page, { deal: "trap", depth: 2, seed: 1 });
  await expect(advice(page)).toHaveText("Leave the cat no step. You have 2 walls left.");
  await expect(button(page, "Why?")).toHaveCount(0);
  const other = await elsewhere(browser, await shared(page, "This board"));
  await expect(advice(other)).toHaveText("Leave the cat no step. You have 2 walls left.");

  await page.getByLabel("Who is winning").check();
  await page.getByLabel("The enclosure").check();
  await expect(page.locator("#winner")).toContainText("The catcher");
  await cells(page, "open").first().click();
  await expect(advice(page)).toHaveText("Leave the cat no step. You have 1 wall left.");
  await expect(page.locator("#winner")).toContainText("The cat");
  await expect(page.locator("#winner")).not.toContainText("The catcher");

  await cells(page, "open").first().click();
  await expect(status(page)).toHaveText("The catcher ran out of walls. You lose.");
  await press(page, "Par game");
  await expect(status(page)).toHaveText("The par game: 2 walls");
});
