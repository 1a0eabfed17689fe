import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type Browser, type Page, test as base, expect } from "@playwright/test";
import { withProxy } from "./proxies";

/** Gives each test a server of its own, from `cargo build`, and fails it on any script error or blocked request. */
export const test = base.extend<{ flags: string; behind: "nginx" | "nginx-with-password" | "caddy" | null }>({
  flags: ["", { option: true }],
  /** A real proxy, which serves everything under `/games/`. */
  behind: [null, { option: true }],

  baseURL: async ({ flags, behind }, use) => {
    const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
    const server = spawn(`${target}/debug/nimcat`, [
      "--listen",
      "127.0.0.1:0",
      ...flags.split(" ").filter(Boolean),
    ]);
    const [line] = await once(createInterface(server.stderr), "line");
    const url = line.match(/http:\S+/)[0];
    await (behind ? withProxy(behind, new URL(url).host, use) : use(url));
    server.kill("SIGKILL");
  },

  context: async ({ context, browser }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on(
      "console",
      (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()),
    );
    context.on(
      "request",
      (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()),
    );
    await use(context);
    await Promise.all(
      browser
        .contexts()
        .filter((other) => other !== context)
        .map((other) => other.close()),
    );
    expect(faults).toEqual([]);
  },
});

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export const cell = (page: Page, row: number, col: number) =>
  button(page, new RegExp(`^Row ${row}, column ${col}:`));

/** The cells of the board that show `content`, which is `wall`, `cat` or `open`. */
export const cells = (page: Page, content: string) =>
  button(page, new RegExp(`^Row \\d+, column \\d+: ${content}`));

export const labels = (page: Page, content: string) =>
  cells(page, content).evaluateAll((all) => all.map((one) => one.ariaLabel));

export const settled = (page: Page) => expect(page.locator('[aria-busy="true"]')).toHaveCount(0);

export const status = (page: Page) => page.locator("#status");

export const advice = (page: Page) => page.locator("#advice");

/** Clicks, and waits for what that started. */
export async function press(page: Page, name: string | RegExp) {
  await button(page, name).click();
  await settled(page);
}

/** Plays the cells that `next` finds until the game is over. */
export async function playOut(page: Page, next: () => Promise<unknown>) {
  while (await settled(page).then(async () => !/caught|got away/.test(await status(page).innerText())))
    await next();
  await settled(page);
}

/** Presses a button that shares something, and gives that text. */
export async function shared(page: Page, name: string): Promise<string> {
  await button(page, name).click();
  await expect(page.locator("#link")).toBeVisible();
  const text = await page.locator("#link").inputValue();
  await button(page, "Done").click();
  return text;
}

/** Opens a link in another browser, which shares no storage with the first. */
export async function elsewhere(browser: Browser, link: string, timezoneId?: string): Promise<Page> {
  const page = await (await browser.newContext({ timezoneId })).newPage();
  await page.goto(link);
  return page;
}

/** The path of the session that the page has open. */
export const openSession = (page: Page) =>
  page.evaluate(() => `cat/sessions/${JSON.parse(sessionStorage.getItem("nimcat.current")!)}`);

/** Opens the page on a new session, by a link as earlier releases made them. Gives the session's path. */
export async function openGame(page: Page, body: object): Promise<string> {
  const { id } = await (await page.request.post("/cat/sessions", { data: body })).json();
  await page.goto(`/#cat/live/${id}`);
  await expect(cells(page, "cat")).toHaveCount(1);
  await settled(page);
  return `/cat/sessions/${id}`;
}

/** Opens the guide's example game from a second server, which is another origin. */
export async function openExample(page: Page, api: string) {
  const guide = await readFile(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
  const example = guide.split("```html")[1].split("```")[0].replace("http://localhost:8080", api);
  const server = createServer((_, reply) =>
    reply.setHeader("content-type", "text/html; charset=utf-8").end(example),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
  server.close();
}
