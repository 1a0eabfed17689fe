// The two series of puzzles.

import { type Page, expect } from "@playwright/test";
import { PUZZLE_KINDS, type PuzzleName, puzzleRequest } from "../../src/web/cat/model/puzzles.js";
import {
  advice,
  cell,
  cells,
  elsewhere,
  jsonOf,
  labels,
  press,
  settled,
  shared,
  status,
  test,
} from "./fixtures";

type Move = { side: string; row: number; col: number };

/** The walls that solve a puzzle, by the solver. */
async function solution(page: Page, puzzle: PuzzleName): Promise<Move[]> {
  const record = await jsonOf(page.request.post("/cat/deal", { data: puzzleRequest(puzzle) }));
  const { line } = await jsonOf(page.request.post("/cat/analysis?fields=line", { data: record }));
  const walls = line.filter((move: Move) => move.side === "catcher");
  return puzzle.kind === "trap" ? walls : walls.slice(0, 1);
}

test("a wrong wall is called one at once, and the progress outlasts a reload", async ({ page }) => {
  await page.goto("/");
  await settled(page);
  await press(page, "Puzzles");
  await expect(status(page)).toHaveText("Trap the cat in 2");
  const walls = await labels(page, "wall");
  await cells(page, "open").first().click();
  await expect(advice(page)).toContainText("Not that one.");
  await expect(cells(page, "open, wrong")).toHaveCount(1);
  expect(await labels(page, "wall")).toEqual(walls);

  await page.reload();
  for (const number of [1, 2]) {
    const [first, second] = await solution(page, { kind: "trap", number });
    await cell(page, first.row, first.col).click();
    await expect(advice(page)).toHaveText("Right! Leave the cat no step. You have 1 wall left.");
    await cell(page, second.row, second.col).click();
    await expect(status(page)).toHaveText("Solved!");
    await press(page, "Next puzzle");
  }

  await page.goto("about:blank");
  await page.goto("/");
  await settled(page);
  await press(page, "Puzzles");
  await expect(status(page)).toHaveText("Trap the cat in 3");
  await expect(page.locator("#puzzles-status")).toHaveText("2 solved, 1 at the first try");
  await page.getByRole("link", { name: "Puzzle 1: solved", exact: true }).click();
  await expect(page.locator("#label")).toHaveText("Puzzle 1");
});

test("the solution can be watched to the catch, and does not count as solved", async ({ page }) => {
  await page.goto("/#cat/puzzle/trap/3");
  await press(page, "Solution");
  await press(page, /^Wall 3,/);
  await expect(page.locator("#kitten")).toHaveAttribute("data-mood", "caught");
  await press(page, "Close");
  for (const { row, col } of await solution(page, { kind: "trap", number: 3 }))
    await cell(page, row, col).click();
  await expect(status(page)).toHaveText("Solved!");
  await expect(page.locator("#puzzles-status")).toHaveText("0 solved, 0 at the first try");
});

test("a link sends the only move to a friend, who can ask why it wins", async ({ page, browser }) => {
  await page.goto("/#cat/puzzle/trap/1");
  await press(page, "Find the only move");
  const friend = await elsewhere(browser, await shared(page, "Share"));
  await expect(status(friend)).toHaveText("Find the only move");
  expect(await labels(friend, "wall")).toEqual(await labels(page, "wall"));

  const [{ row, col }] = await solution(page, { kind: "only-move", number: 1 });
  await cell(friend, row, col).click();
  await expect(status(friend)).toHaveText("Solved!");
  await press(friend, "Why?");
  await expect(cell(friend, row, col)).toHaveAccessibleName(/wall, on the cat's route/);
});

test("the player's place is kept, in either series and from a link", async ({ page }) => {
  await page.goto("/#cat/puzzle/only-move/12");
  for (const name of ["Solution", "Close", "Next puzzle", "Play", "Puzzles"]) await press(page, name);
  expect(new URL(page.url()).hash).toBe("#cat/puzzle/only-move/13");
});

test("each of the first hundred puzzles of both series can be dealt", async ({ request }) => {
  for (const kind of PUZZLE_KINDS) {
    for (let number = 1; number <= 100; number++) {
      await expect(await request.post("/cat/deal", { data: puzzleRequest({ kind, number }) })).toBeOK();
    }
  }
});
