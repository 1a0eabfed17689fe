import { expect } from "@playwright/test";
import { button, test } from "./fixtures";

test("a verdict follows the position as it is typed, exactly", async ({ page }) => {
  await page.goto("/#nim");
  const [verdict, heaps] = [page.locator("#verdict"), page.getByLabel("Heaps")];
  await expect(verdict.getByRole("heading", { level: 2 })).toHaveText("The player to move wins");
  await expect(verdict.getByRole("listitem")).toHaveText(["Take 2 from heap 0"]);
  await expect(verdict.getByRole("row")).toHaveText(["Heap 03011", "Heap 14100", "Heap 25101", "Xor2010"]);
  await button(page, "Play the best move").click();
  await expect(heaps).toHaveValue("1 4 5");
  await expect(verdict).toContainText("The player to move loses");

  await heaps.fill("999999999999999999, ０");
  await expect(verdict.getByRole("listitem")).toHaveText(["Take 999999999999999999 from heap 0"]);
  await heaps.fill("3 <b>x</b>");
  await expect(page.getByRole("alert")).toContainText("<b>x</b>");
  await expect(verdict).toHaveText("No verdict yet.");
});

test("every listed game can be picked, and its table adds up", async ({ page }) => {
  await page.goto("/#nim");
  for (const game of (await (await page.request.get("/nim")).json()).games) {
    await page.getByRole("combobox", { name: "Game" }).selectOption(game.name);
    const { explanation, nim_sum } = await (await page.request.post(game.route, { data: game.example })).json();
    await expect(page.locator("#verdict")).toContainText(explanation);
    const sizes = await page.locator(".xor .size").allTextContents();
    expect([sizes.length > 1, sizes.reduce((sum, size) => sum ^ BigInt(size), 0n)]).toEqual([nim_sum !== null, 0n]);
  }
});

test("moves of every shape are put in words, and can be played", async ({ page }) => {
  await page.goto("/#nim/sum");
  const [moves, heaps] = [page.locator("#verdict").getByRole("listitem"), page.getByLabel(/^Heaps/)];
  await heaps.fill("kayles 5\n\nsubtraction:1, 3, 4 7");
  await expect(moves).toHaveText(["Leave 2 and 2 in place of heap 0"]);
  await button(page, "Play the best move").click();
  await expect(heaps).toHaveValue("kayles 2\nkayles 2\nsubtraction:1,3,4 7");
  await heaps.fill("0.8 3");
  await expect(page.getByRole("alert")).toContainText("no octal code");

  const game = page.getByRole("combobox", { name: "Game" });
  await game.selectOption("wythoff");
  await expect(moves).toHaveText(["Take 1 from heap 0", "Take 4 from heap 1", "Take 2 from heap 0 and 2 from heap 1"]);
  await game.selectOption("fibonacci");
  await expect(moves).toHaveText(["Take 2"]);
  await button(page, "Play the best move").click();
  await expect(page.getByLabel("Max take")).toHaveValue("4");
});

test("heap games are played against the service", async ({ page }) => {
  await page.goto("/#nim/classic");
  await page.getByLabel("Heaps").fill("1 100");
  await button(page, "I move first").click();
  await page.getByLabel("Stones to take from heap 1").fill("99");
  await button(page, "Take").click();
  await button(page, "Take 1 from heap 1").click();
  await expect(page.locator("#play-status")).toHaveText("You win!");

  await page.getByRole("combobox", { name: "Game" }).selectOption("misere");
  await button(page, "nimcat moves first").click();
  await button(page, "Take 1 from heap 1").click();
  await expect(page.locator("#play-status")).toHaveText("nimcat wins.");
});

test("a judge file is pasted or uploaded", async ({ page }) => {
  await page.goto("/#nim/misere");
  await page.getByLabel("Paste an input file").fill("1\n2\n1 1");
  await button(page, "Judge").click();
  await expect(page.getByRole("log")).toHaveText("Case 1: Alice");

  const buffer = Buffer.from("\ufeff2\r\n1\r\n1\r\n1\r\n5\r\n", "utf16le");
  await page.getByLabel("Or upload a file").setInputFiles({ name: "in.txt", mimeType: "text/plain", buffer });
  await expect(page.getByRole("log")).toHaveText("Case 1: Bob\nCase 2: Alice");

  await page.getByLabel("Paste an input file").fill("1\n3\n1 1");
  await button(page, "Judge").click();
  await expect(page.getByRole("alert")).toContainText("Line 3: The file ends");
});
