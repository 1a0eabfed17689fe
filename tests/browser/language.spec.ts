import { readFile, readdir } from "node:fs/promises";
import { expect } from "@playwright/test";
import { CHINESE } from "../../src/web/chinese.js";
import { button, settled, status, test } from "./fixtures";

test("every text has its Chinese, with the same blanks, and none is left over", async () => {
  const web = new URL("../../src/web/", import.meta.url);
  const names = (await readdir(web, { recursive: true })).filter((name) => name.endsWith(".js"));
  const code = (await Promise.all(names.map((name) => readFile(new URL(name, web), "utf8")))).join("");
  const markup = (await readFile(new URL("index.html", web), "utf8")).split("<body>")[1].replace(/<noscript>.*|.*translate="no".*/g, "");
  const found = [...code.matchAll(/\b(?:t|counted)\("([^"]+)"/g), ...markup.matchAll(/>\s*([^<\s][^<]*?)\s*</g), ...markup.matchAll(/aria-label="([^"]+)"/g)];
  expect(Object.keys(CHINESE).toSorted()).toEqual([...new Set(found.map(([, text]) => text))].toSorted());
  const blanks = (text = "") => text.split("{").length;
  expect(Object.entries(CHINESE).filter(([english, chinese]) => blanks(english) !== blanks(chinese))).toEqual([]);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page is Chinese until it is switched, and the game stays", async ({ page }) => {
    await page.goto("/");
    await expect(status(page)).toHaveText("该你放墙");
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await button(page, /：空格$/).first().click();
    await settled(page);
    expect((await page.locator("#cat").innerText()).match(/[a-z]{2,}/gi)).toBeNull();
    await page.getByRole("link", { name: "尼姆" }).click();
    await expect(page.locator("#verdict li")).toHaveText(["取走 第 0 堆的 2 颗"]);

    await button(page, "English").click();
    await page.getByRole("link", { name: "Circle the Cat" }).click();
    await expect(status(page)).toHaveText("Your wall");
    await expect(button(page, /: wall$/)).toHaveCount(9);
  });
});
