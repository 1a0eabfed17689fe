// The page in Chinese.

import { readFile, readdir } from "node:fs/promises";
import { type Page, expect } from "@playwright/test";
import { CAT_TEXTS } from "../../src/web/chinese/cat.js";
import { NIM_TEXTS } from "../../src/web/chinese/nim.js";
import { PAGE_TEXTS } from "../../src/web/chinese/page.js";
import { FIRST_WALLS, button, jsonOf, settled, status, test } from "./fixtures";

/** "SG", for Sprague and Grundy, is what Chinese calls a value. */
const ENGLISH_WORD = /(?!SG)[a-z]{2,}/i;

const WEB = new URL("../../src/web/", import.meta.url);

/** The texts that the scripts pass to `t()`, `counted()` or `translatable()`. */
async function textsInScripts(): Promise<string[]> {
  const texts = [];
  for (const name of await readdir(WEB, { recursive: true })) {
    if (!name.endsWith(".js")) continue;
    const code = await readFile(new URL(name, WEB), "utf8");
    for (const call of code.matchAll(/\b(?:t|counted|translatable)\(\s*"([^"]+)"/g)) texts.push(call[1]);
  }
  return texts;
}

/** The texts and labels in `index.html` that are to be translated. The browser parses the file for us. */
async function textsInMarkup(page: Page): Promise<string[]> {
  const markup = await readFile(new URL("index.html", WEB), "utf8");
  return page.evaluate((markup) => {
    const { body } = new DOMParser().parseFromString(markup, "text/html");
    const texts = [];
    for (const element of body.querySelectorAll("*")) {
      if (element.closest('noscript, [translate="no"]')) continue;
      if (element.ariaLabel) texts.push(element.ariaLabel);
      for (const node of element.childNodes) {
        if (node instanceof Text) texts.push(node.data.trim().replace(/\s+/g, " "));
      }
    }
    return texts.filter((text) => text !== "");
  }, markup);
}

const countBlanks = (text = "") => text.split("{").length - 1;

test("every text has its Chinese, with the same blanks, and none is left over", async ({ page }) => {
  const used = new Set([...(await textsInScripts()), ...(await textsInMarkup(page))]);
  const translations = [PAGE_TEXTS, CAT_TEXTS, NIM_TEXTS].flatMap((texts) => Object.entries(texts));
  expect(translations.map(([english]) => english).toSorted()).toEqual([...used].toSorted());
  for (const [english, chinese] of translations) {
    expect(chinese, english).not.toBe("");
    expect(countBlanks(chinese), english).toBe(countBlanks(english));
  }
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page is Chinese until it is switched, and the game stays", async ({ page }) => {
    await page.goto("/");
    await expect(status(page)).toHaveText("困住小猫");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await button(page, /：空格$/)
      .first()
      .click();
    await settled(page);
    await expect(page.locator("#cat")).not.toContainText(ENGLISH_WORD, { useInnerText: true });
    // The rules are long enough to be wrapped in `index.html`.
    await expect(page.locator("#rules-dialog")).not.toContainText(ENGLISH_WORD);
    await page.getByRole("link", { name: "尼姆" }).click();
    await expect(page.locator("#verdict li")).toHaveText(["取走 第 0 堆的 2 颗"]);

    await button(page, "English").click();
    await page.getByRole("link", { name: "Circle the Cat" }).click();
    await expect(status(page)).toHaveText("Trap the cat");
    await expect(button(page, /: wall$/)).toHaveCount(FIRST_WALLS + 1);
  });

  test("the reason of every Nim game is Chinese, and so are the judge's errors", async ({ page }) => {
    const { games } = await jsonOf(page.request.get("/nim"));
    const misereSums = ["nim 2", "kayles 4", "dawson 9"].map((heap) => `sum?misere=yes&heaps=${heap}`);
    for (const link of [...games.map((game: { name: string }) => game.name), ...misereSums]) {
      await page.goto(`/#nim/${link}`);
      await settled(page);
      await expect(page.locator("#reason"), link).toContainText("先手");
      await expect(page.locator("#verdict"), link).not.toContainText(ENGLISH_WORD);
    }

    await page.goto("/#nim/classic");
    for (const text of ["", "1 2 3", "1 1 1 1", "1 1 -1", "1 1 1e30", "2000000", `1 1 ${"9".repeat(20)}`]) {
      await page.locator("#judge-input").fill(text);
      await button(page, "评测").press("Enter");
      await expect(page.getByRole("alert"), text).toContainText("第 1 行");
      await expect(page.getByRole("alert"), text).not.toContainText(ENGLISH_WORD);
    }
  });
});
