// The page in Chinese.

import { readFile, readdir } from "node:fs/promises";
import { type Page, expect } from "@playwright/test";
import { CHINESE } from "../../src/web/chinese.js";
import { button, settled, status, test } from "./fixtures";

const ENGLISH_WORD = /[a-z]{2,}/i;

const WEB = new URL("../../src/web/", import.meta.url);

/** The texts that the scripts pass to `t()` or `counted()`. */
async function textsInScripts(): Promise<string[]> {
  const texts = [];
  for (const name of await readdir(WEB, { recursive: true })) {
    if (!name.endsWith(".js")) continue;
    const code = await readFile(new URL(name, WEB), "utf8");
    for (const call of code.matchAll(/\b(?:t|counted)\(\s*"([^"]+)"/g)) texts.push(call[1]);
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
  expect(Object.keys(CHINESE).toSorted()).toEqual([...used].toSorted());
  for (const [english, chinese] of Object.entries(CHINESE)) {
    expect(countBlanks(chinese), english).toBe(countBlanks(english));
  }
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page is Chinese until it is switched, and the game stays", async ({ page }) => {
    await page.goto("/");
    await expect(status(page)).toHaveText("该你放墙");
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
    await expect(status(page)).toHaveText("Your wall");
    await expect(button(page, /: wall$/)).toHaveCount(9);
  });
});
