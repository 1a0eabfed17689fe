// The coach and the review.

import { expect } from "@playwright/test";
import {
  LONG_BUDGET_MS,
  advice,
  allowLongSearches,
  button,
  cells,
  jsonOf,
  labels,
  lose,
  openGame,
  playOut,
  press,
  settled,
  status,
  test,
} from "./fixtures";

/** With only these walls on 11×11, the catcher can still force a win. */
const THREE_WALLS = [
  { row: 0, col: 3 },
  { row: 1, col: 9 },
  { row: 5, col: 1 },
];

test.beforeEach(({ page }) => allowLongSearches(page, ["analysis", "enclosure", "hint", "review"]));

for (const seed of [1, 2]) {
  test(`the ring's star catches a perfect cat on board ${seed}, and no coach text outlives the game`, async ({
    page,
  }) => {
    await openGame(page, { seed, deal: "hard", opponent: "perfect" });
    for (const box of ["Who is winning", "The enclosure"]) await page.getByLabel(box).check();
    await playOut(page, () => cells(page, "open, best move").click());
    await expect(status(page)).toHaveText("The cat is caught. You win!");
    await expect(page.locator(".finding")).toHaveText(["", "", ""]);
    await expect(page.locator(".loop")).toHaveCount(0);
    await expect(advice(page)).toContainText("The coach helped.");
  });
}

test("a reload and an undo keep the coach's boxes and the ring", async ({ page }) => {
  await openGame(page, { seed: 1 });
  await page.getByLabel("The enclosure").check();
  const ring = (await page.locator(".loop").getAttribute("points"))!;
  async function expectSameRing() {
    await settled(page);
    await expect(page.locator("#ring")).toContainText("Play the star next.");
    await expect(page.locator(".loop")).toHaveAttribute("points", ring);
  }

  for (let turn = 0; turn < 4; turn++) {
    await settled(page);
    await cells(page, "open, best move").click();
  }
  await expectSameRing();
  await page.reload();
  await expectSameRing();
  await button(page, "Undo").click();
  await expectSameRing();
});

test("a hint that is asked while the ring loads keeps to the ring", async ({ page }) => {
  const session = await openGame(page, { seed: 1 });
  const plan = await jsonOf(page.request.get(`${session}/enclosure?budget_ms=${LONG_BUDGET_MS}`));
  const plainHint = await jsonOf(page.request.get(`${session}/hint?budget_ms=${LONG_BUDGET_MS}`));
  expect(plainHint.move).not.toEqual(plan.best_move);

  // The request for the ring is held back until the hint has been answered.
  const hintAnswered = page.waitForResponse(/\/hint\b/);
  await page.route("**/enclosure", async (route) => {
    await hintAnswered;
    await route.fallback();
  });
  await page.getByLabel("The enclosure").check();
  await button(page, "Hint").click();
  await expect(advice(page)).toHaveText("Try the star.");
  await expect(page.locator("#spoken")).toContainText(
    `The star is at row ${plan.best_move.row}, column ${plan.best_move.col}.`,
  );
});

test("the coach circles only the gaps that win, and says when the ring alone is not enough", async ({
  page,
}) => {
  const session = await openGame(page, { walls: THREE_WALLS });
  const { gaps, ring_only } = await jsonOf(
    page.request.get(`${session}/enclosure?budget_ms=${LONG_BUDGET_MS}`),
  );
  const { winning_moves } = await jsonOf(page.request.get(`${session}/analysis?budget_ms=${LONG_BUDGET_MS}`));
  const winning = new Set(winning_moves.map((move: object) => JSON.stringify(move)));
  const winningGaps = gaps.filter((gap: object) => winning.has(JSON.stringify(gap)));
  expect(ring_only).toBe(false);
  expect(winningGaps.length).toBeLessThan(gaps.length);

  await page.getByLabel("The enclosure").check();
  await expect(page.locator("#ring")).toContainText(
    `only with walls inside it too. It has ${gaps.length} gaps`,
  );
  await expect(cells(page, "open.*gap in the ring")).toHaveCount(winningGaps.length);
});

test("a proved loss is called one", async ({ page }) => {
  await openGame(page, { walls: [] });
  await page.getByLabel("The winning cells").check();
  await press(page, "Hint");
  await expect(advice(page)).toContainText("proved lost");
  await expect(page.locator("#cells")).toContainText("the position is lost");
});

test("a cat that wins is not told that it has lost", async ({ page }) => {
  await openGame(page, { walls: [], play_as: "cat" });
  await page.getByLabel("The enclosure").check();
  await expect(page.locator("#ring")).toHaveText("No ring holds. The dashed one is the catcher's best try.");
});

test("a review counts the player's own mistakes, and its star can be played", async ({ page }) => {
  // The first wall gives the win away, and a cat that steps out and back returns it.
  const moves = [
    { row: 0, col: 0 },
    { row: 5, col: 4 },
    { row: 10, col: 10 },
    { row: 5, col: 5 },
  ];
  const session = await openGame(page, { walls: THREE_WALLS, moves });
  await playOut(page, () => cells(page, "open").first().click());
  const review: { moves: { side: string; mistake: boolean }[] } = await jsonOf(
    page.request.get(`${session}/review?budget_ms=${LONG_BUDGET_MS}`),
  );
  const mistakes = (side: string) => review.moves.filter((move) => move.mistake && move.side === side).length;
  expect(mistakes("cat")).toBeGreaterThan(0);

  await press(page, "Review");
  await expect(status(page)).toContainText("a mistake");
  await expect(advice(page)).toContainText(`You made ${mistakes("catcher")} mistake`);
  await page.keyboard.press("Escape");
  await expect(button(page, "Review")).toBeFocused();

  await press(page, "Review");
  await press(page, /^Wall 1,/);
  const star = await labels(page, "open, best move");
  expect(star).toHaveLength(1);
  await press(page, "Play from here");
  await expect(cells(page, "wall")).toHaveCount(3);
  expect(await labels(page, "open, best move")).toEqual(star);

  await press(page, "Previous game");
  await press(page, "Review");
  await press(page, /^Wall 1,/);
  await cells(page, "open, best move").click();
  await expect(status(page)).toHaveText("Trap the cat");
  await expect(cells(page, "wall")).toHaveCount(4);
  await page.getByLabel("Who is winning").check();
  await expect(page.locator("#winner")).toContainText("The catcher");
});

test("a double click on the review's Close starts nothing", async ({ page }) => {
  await openGame(page, { walls: [] });
  await lose(page);
  await press(page, "Review");
  await button(page, "Close").dblclick();
  await settled(page);
  await expect(status(page)).toHaveText("The cat got away. You lose.");
});

test("a review counts walls by themselves, and the arrow keys step through it", async ({ page }) => {
  await openGame(page, { walls: [] });
  await lose(page);
  await press(page, "Review");
  await expect(status(page)).toHaveText("The start: the cat is winning");
  for (let move = 0; move < 5; move++) await page.keyboard.press("ArrowRight");
  await expect(status(page)).toHaveText("Wall 3: the cat is winning");
  await page.keyboard.press("ArrowLeft");
  await expect(status(page)).toHaveText("The cat's step 2: the cat is winning");
  await expect(cells(page, "wall")).toHaveCount(2);
});
