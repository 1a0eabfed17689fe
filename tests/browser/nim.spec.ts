// The Nim tab: typing positions, playing them against the server, and judging contest files.

import { utimes, writeFile } from "node:fs/promises";
import { type Page, expect } from "@playwright/test";
import { button, elsewhere, jsonOf, press, settled, shared, test } from "./fixtures";

const outcome = (page: Page) => page.locator("#outcome");
const winningMoves = (page: Page) => page.locator("#verdict").getByRole("listitem");
const field = (page: Page) => page.locator("#editor textarea").first();
const choose = (page: Page, game: string) => page.getByRole("combobox", { name: "Game" }).selectOption(game);

test("a verdict follows the position as it is typed, exactly", async ({ page }) => {
  await page.goto("/#nim");
  await expect(outcome(page)).toHaveText("The player to move wins");
  await expect(outcome(page)).toHaveAttribute("aria-live", "polite");
  await expect(page.locator(".term")).toHaveText(["Heap 03011", "Heap 14100", "Heap 25101", "Xor2010"]);
  await field(page).fill("999999999999999999, ０");
  await expect(winningMoves(page)).toHaveText(["Take 999999999999999999 from heap 0"]);
  await field(page).fill("3 <b>x</b>");
  await expect(page.getByRole("alert")).toContainText("<b>x</b>");
  await expect(outcome(page)).toBeEmpty();
});

/** Each text, with the numbers that the table of the xor then shows. The last of them is the xor itself. */
const READABLE_TEXTS: [game: string, text: string, sizes: string[]][] = [
  ["classic", "1,000 2,000", ["1000", "2000", "1080"]],
  ["classic", "[3,4], 10^2", ["3", "4", "100", "99"]],
  ["matrix", "1 2; 3 0", ["3", "3", "0"]],
  ["matrix", "[[1,2],[4,0]]", ["3", "4", "7"]],
  ["matrix", "{{1,2},{5,0}}", ["3", "5", "6"]],
  ["matrix", "(1,2),(6,0)", ["3", "6", "5"]],
  ["matrix", "1,000 2", ["1002", "1002"]],
  ["classic", "10² 2³", ["100", "8", "108"]],
  ["sum", "Kayles 5\n\nsubtraction: 1, 3, 4 7\nbash:3 1 2", ["4", "0", "1", "2", "7"]],
  ["misere", "1 1 1", []],
];

const REFUSED_TEXTS: [game: string, text: string, partOfMessage: string][] = [
  ["classic", "100,200", "Write 100200 or 100 200."],
  ["classic", "1 000", "part of the number before it"],
  ["matrix", "1 2\n3", "Row 1 is not as long"],
  ["matrix", "1 2, 3 0", "one row or several"],
  ["sum", "nim 1\n0.8 3", "There is no rule “0.8”"],
  ["sum", "subtraction:1 3 4 7", "as a rule and then a size"],
  ["sum", "kayles 10, nim 5", "each rule on a line of its own"],
  ["sum", "grundy 9000000", "too large"],
  ["graph", "0: 1\n1: 0\n2:", "only one token"],
  ["hackenbush", "0-1 2-3", "The edge 2-3 does not reach the ground."],
  ["hackenbush", "0-1 2 3", "as its two nodes"],
  ["graph", "0 1 1 2", "What does “0 1 1 2” mean?"],
];

test("what is typed is read as it was meant, or questioned in a player's words", async ({ page }) => {
  await page.goto("/#nim");
  for (const [game, text, sizes] of READABLE_TEXTS) {
    await choose(page, game);
    await field(page).fill(text);
    await expect(outcome(page)).not.toBeEmpty();
    await expect(page.locator(".xor .size")).toHaveText(sizes);
  }
  for (const [game, text, message] of REFUSED_TEXTS) {
    await choose(page, game);
    await field(page).fill(text);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.getByRole("alert")).not.toContainText(/`|budget_ms|curl|\[/);
  }
});

test("a new Fibonacci heap has no limit left over", async ({ page }) => {
  await page.goto("/#nim/fibonacci");
  for (let round = 0; round < 2; round++) {
    await field(page).fill("8");
    await expect(outcome(page)).toHaveText("The player to move loses");
    await press(page, "nimcat moves");
    await expect(page.getByLabel("The most to take now")).toHaveValue("2");
  }
});

test("a position that Undo brought back is still part of its game", async ({ page }) => {
  await page.goto("/#nim/fibonacci?heap=33");
  for (const name of ["nimcat moves", "nimcat moves", "Undo"]) await press(page, name);
  const heap = await field(page).inputValue();
  await field(page).fill("8");
  await expect(page.getByLabel("The most to take now")).toBeEmpty();
  await page.goto("/#nim/fibonacci?heap=4");
  for (const back of ["8", heap]) {
    await press(page, "Undo");
    await expect(field(page)).toHaveValue(back);
  }
});

test("the address holds the position, and all survives a reload and a change of tab", async ({
  page,
  browser,
}) => {
  await page.goto("/#nim/classic");
  await field(page).fill("1 2 3");
  await page.getByLabel("Paste an input file").fill("1 1 7");
  const other = await elsewhere(browser, page.url());
  await expect(outcome(other)).toHaveText("The player to move loses");
  await press(page, "nimcat moves");
  await choose(page, "wythoff");
  await choose(page, "classic");
  await page.getByRole("link", { name: "Circle the Cat" }).click();
  await page.reload();
  await page.getByRole("link", { name: "Nim" }).click();
  await page.reload();
  await expect(field(page)).toHaveValue("1 2 2");
  await expect(page.locator("#play-status")).toContainText("nimcat's move: Take 1 from heap 2.");
  await expect(page.getByLabel("Paste an input file")).toHaveValue("1 1 7");
  await press(page, "Undo");
  await expect(field(page)).toHaveValue("1 2 3");
});

type GameCase = {
  /** The position, as a link gives it. */
  query: string;
  /** A move that the game forbids, as the text for each pile, and a part of the message that refuses it. */
  forbidden?: { takes: string[]; message: string };
  /** The text for each pile in a move that wins the game. */
  winningTakes: string[];
  /** What else the winning move needs: the stones to put aside, or the option to choose from a list. */
  extra?: string;
};

const GAMES: Record<string, GameCase> = {
  classic: {
    query: "heaps=0+100",
    forbidden: { takes: ["", "101"], message: "has only 100" },
    winningTakes: ["", "100"],
  },
  misere: {
    query: "heaps=1+5",
    forbidden: { takes: [], message: "Mark some stones" },
    winningTakes: ["", "5"],
  },
  matrix: { query: "rows=1+2;0+0", winningTakes: ["1", "2"] },
  calendar: {
    query: "rows=0+4;0+0",
    forbidden: { takes: ["", "4"], message: "no cell that way" },
    winningTakes: ["", "4"],
    extra: "down",
  },
  staircase: {
    query: "steps=2+3",
    forbidden: { takes: ["1"], message: "stay there" },
    winningTakes: ["", "3"],
  },
  wythoff: {
    query: "heaps=4+4",
    forbidden: { takes: ["1", "2"], message: "the same number" },
    winningTakes: ["4", "4"],
  },
  moore: { query: "heaps=1+2+0&max_heaps=2", winningTakes: ["1", "2"] },
  fibonacci: { query: "heap=3&max_take=3", winningTakes: ["3"] },
  sum: {
    query: "heaps=grundy+3",
    forbidden: { takes: ["1"], message: "does not allow" },
    winningTakes: ["0"],
    extra: "1",
  },
  euclid: { query: "heaps=12+4", forbidden: { takes: ["6"], message: "a multiple" }, winningTakes: ["12"] },
  graph: {
    query: "moves=0:1+2;1:2&tokens=0",
    forbidden: { takes: [], message: "Choose a move" },
    winningTakes: [],
    extra: "Move token 0 from node 0 to node 2",
  },
  hackenbush: {
    query: "edges=0-1+1-2+1-3&ground=0",
    winningTakes: [],
    extra: "Cut edge 0, between nodes 0 and 1",
  },
};

/** Types how many stones to take from each pile. An empty text leaves its pile alone. */
async function markStones(page: Page, takes: string[]) {
  for (const [pile, take] of takes.entries()) {
    if (take !== "") await page.locator(".pile input").nth(pile).fill(take);
  }
}

test("every game of the service can be played against it, with undo", async ({ page }) => {
  const { games } = await jsonOf(page.request.get("/nim"));
  expect(games.map((game: { name: string }) => game.name)).toEqual(Object.keys(GAMES));

  for (const [game, { query, forbidden, winningTakes, extra }] of Object.entries(GAMES)) {
    await page.goto(`/#nim/${game}?${query}`);
    await expect(page.getByRole("combobox", { name: "Game" })).toHaveValue(game);
    await expect(outcome(page)).toHaveText("The player to move wins");
    const start = await field(page).inputValue();

    if (forbidden) {
      await markStones(page, forbidden.takes);
      await press(page, "Play my move");
      await expect(page.getByRole("alert")).toContainText(forbidden.message);
      for (const input of await page.locator(".pile input").all()) await input.clear();
    }

    await markStones(page, winningTakes);
    if (extra && game === "sum") await page.getByLabel("To split").fill(extra);
    else if (extra) await page.locator("#pieces select").selectOption(extra);
    await press(page, "Play my move");
    await expect(page.locator("#play-status"), game).toContainText("You win!");

    await press(page, "Undo");
    await expect(field(page)).toHaveValue(start);
    await press(page, "nimcat moves");
    if (game === "misere") {
      // nimcat has left the last stone, which the player must take.
      await markStones(page, ["1"]);
      await press(page, "Play my move");
    }
    await expect(page.locator("#play-status"), game).toContainText("nimcat wins.");
  }
});

test("a move under an endless set or a fraction is checked by its rule", async ({ page }) => {
  for (const [rule, illegalTake, legalTake] of [
    ["subtraction:primes", "9", "7"],
    ["subtraction:2,squares", "8", "9"],
    ["subtraction:fibonacci", "4", "13"],
    ["subtraction:5,powers-of-3", "6", "27"],
    ["fraction:4", "26", "25"],
  ]) {
    await page.goto("/#nim/sum");
    await field(page).fill(`${rule} 103`);
    await expect(outcome(page)).not.toBeEmpty();
    await markStones(page, [illegalTake]);
    await press(page, "Play my move");
    await expect(page.getByText(`The rule ${rule} does not allow that move.`)).toBeVisible();

    await markStones(page, [legalTake]);
    await press(page, "Play my move");
    await expect(field(page)).not.toHaveValue(`${rule} 103`);
  }
});

test("a second tap unmarks a stone, and a double tap plays one move", async ({ page }) => {
  await page.goto("/#nim/classic");
  const stone = button(page, "Heap 2: mark 2");
  await stone.dblclick();
  await expect(stone).toHaveAttribute("aria-pressed", "false");
  await stone.click();
  await expect(field(page)).toHaveValue("3 4 5");
  await button(page, "Play my move").dblclick();
  await settled(page);
  await expect(field(page)).toHaveValue("3 0 3");
  await expect(outcome(page)).toHaveText("The player to move loses");
});

test("a tap picks the arrow under it, and the drawing numbers tokens and edges", async ({ page }) => {
  await page.goto("/#nim/graph?moves=0:1+2+3;1:2+3;2:3&tokens=0+1+2");
  await expect(page.locator(".line")).toHaveCount(6);
  await expect(page.locator(".drawing .number")).toHaveText(["#0", "#1", "#2"]);
  const arrows = ["0 to node 1", "0 to node 2", "0 to node 3", "1 to node 2", "1 to node 3", "2 to node 3"];
  for (const [index, arrow] of arrows.entries()) {
    const middle = await page
      .locator(".line")
      .nth(index)
      .evaluate((line: SVGPolylineElement) => {
        const { x, y } = line.getPointAtLength(line.getTotalLength() / 2);
        const { viewBox } = line.ownerSVGElement!;
        return { x: x - viewBox.baseVal.x, y: y - viewBox.baseVal.y };
      });
    await page.locator(".drawing").click({ position: middle });
    await expect(page.locator("#pieces option:checked")).toContainText(arrow);
  }

  await page.goto("/#nim/hackenbush?edges=0-100,100-200&ground=0");
  await expect(page.locator(".drawing text")).toHaveText(["#0", "#1", "200", "100", "0"]);
  await expect(page.locator("#reason")).toContainText("Cut edge 0, between nodes 0 and 100.");
});

test("a link is read as it was meant, or replaces nothing", async ({ page }) => {
  await page.goto("/#nim/sum?heaps=dawson+9&misere=false");
  await expect(page.locator("#rules")).toContainText("Whoever moves last wins.");
  await page.getByLabel("Misère").check();
  await expect(page.locator("#rules")).toContainText("Whoever moves last loses.");
  await expect(page.locator("#reason")).toContainText("searched to its end");
  await expect(page.locator("#reason")).not.toContainText(/post/i);

  await page.goto("/#nim/clasic?heaps=1+2");
  await expect(page.getByRole("alert")).toHaveText(
    "This link names the game “clasic”, which does not exist.",
  );
  await expect(field(page)).toHaveValue("dawson 9");
});

test("Share gives a link to the position", async ({ page, browser }) => {
  await page.goto("/#nim/matrix");
  await field(page).fill("1 2\n2 1");
  const other = await elsewhere(browser, await shared(page, "Share"));
  await expect(field(other)).toHaveValue("1 2\n2 1");
});

test("each rule of the list can be plotted, with its period if it has one", async ({ page }) => {
  await page.goto("/#nim/sum");
  await expect(page.locator("#plot-caption")).toContainText(
    "From size 71 on, the values repeat with a period of 12.",
  );
  await expect(page.locator("#plot .band").first()).toHaveAttribute("x", "71");

  const rules = await page.getByRole("term").allTextContents();
  expect(rules).toContain("grundy");
  await field(page).fill(rules.map((rule) => `${rule} 5`).join("\n"));
  for (const rule of rules) {
    await page.getByLabel("The rule to plot").selectOption(rule);
    await settled(page);
    await expect(page.locator("#plot .bar"), rule).not.toHaveCount(0);
  }
});

test("a file that has changed on disk is asked for again", async ({ page }) => {
  const path = test.info().outputPath("cases.txt");
  await writeFile(path, "1\n2\n7\n");
  await page.goto("/#nim/classic");
  await page.getByLabel("Or upload a file").setInputFiles(path);
  await expect(page.getByRole("alert")).toContainText("Line 3: The file ends too early.");

  await writeFile(path, "1\n2\n7 7\n");
  await utimes(path, 0, 0);
  await press(page, "Judge");
  await expect(page.getByRole("alert")).toHaveText(
    "cases.txt has changed since you chose it. Choose it again.",
  );
  await page.getByLabel("Or upload a file").setInputFiles(path);
  await expect(page.getByRole("log")).toHaveText("second");
});

test("Judge answers the chosen file, and the text once that is edited", async ({ page }) => {
  await page.goto("/#nim/misere");
  const buffer = Buffer.from("\ufeff3\r\n1\r\n1\r\n1\r\n5\r\n0\r\n", "utf16le");
  await page.getByLabel("Or upload a file").setInputFiles({ name: "in.txt", mimeType: "text/plain", buffer });
  await press(page, "Judge");
  await expect(page.getByRole("log")).toHaveText("Case 1: Bob\nCase 2: Alice\nCase 3: Alice");
  await expect(page.locator("#judge-source")).toContainText("in.txt");

  await page.getByLabel("Paste an input file").fill("1\n2\n1 1");
  await press(page, "Judge");
  await expect(page.getByRole("log")).toHaveText("Case 1: Alice");
  await expect(page.getByLabel("Or upload a file")).toHaveValue("");
  await page.getByLabel("Paste an input file").fill("1\n@");
  await press(page, "Judge");
  await expect(page.getByRole("alert")).toHaveText(
    "Line 2: Only whole numbers from 0 up belong here, with spaces between.",
  );

  await choose(page, "sum");
  await page.getByLabel("Rule", { exact: true }).fill("bash:4");
  await page.getByLabel("In the file, the last move loses").check();
  await page.getByLabel("Paste an input file").fill("1\n1\n21");
  await press(page, "Judge");
  await expect(page.getByRole("log")).toHaveText("second");
});
