// The `test` that gives each test a server of its own, and the helpers that the tests share.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import {
  type APIResponse,
  type Browser,
  type BrowserContextOptions,
  type Page,
  test as base,
  expect,
} from "@playwright/test";
import { guideSample } from "./guide";
import { withProxy } from "./proxies";

type Options = {
  /** Further flags for the server. */
  flags: string;
  /** A real proxy to put in front of the server. It serves everything under `/games/`. */
  behind: "nginx" | "nginx-with-password" | "caddy" | null;
};

/** Reads a server's log until it names its address. Fails with the log if the server exits before that. */
function listeningAddress(log: Readable): Promise<string> {
  return new Promise((resolve, reject) => {
    const linesSoFar: string[] = [];
    const lines = createInterface(log);
    lines.on("line", (line) => {
      linesSoFar.push(line);
      const address = line.match(/http:\S+/);
      if (address) resolve(address[0]);
    });
    lines.on("close", () => reject(new Error(`The server did not start:\n${linesSoFar.join("\n")}`)));
  });
}

/**
 * Runs each test against its own copy of the binary from `cargo build`. A test also fails if the page throws
 * an error, breaks its content security policy, or sends a request to another machine.
 */
export const test = base.extend<Options>({
  flags: ["", { option: true }],
  behind: [null, { option: true }],

  baseURL: async ({ flags, behind }, use) => {
    const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
    const extraFlags = flags === "" ? [] : flags.split(" ");
    const server = spawn(`${target}/debug/nimcat`, ["--listen", "127.0.0.1:0", ...extraFlags]);
    try {
      await once(server, "spawn");
      const url = await listeningAddress(server.stderr);
      if (behind) await withProxy(behind, new URL(url).host, use);
      else await use(url);
    } finally {
      server.kill("SIGKILL");
    }
  },

  context: async ({ context, browser }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (/Content Security Policy|Trusted/.test(message.text())) faults.push(message.text());
    });
    context.on("request", (request) => {
      const isLocal = /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url());
      if (!isLocal) faults.push(request.url());
    });

    await use(context);

    for (const other of browser.contexts()) {
      if (other !== context) await other.close();
    }
    expect(faults).toEqual([]);
  },
});

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export const cell = (page: Page, row: number, col: number) =>
  button(page, new RegExp(`^Row ${row}, column ${col}:`));

/** The cells of the board whose label starts with `content`, such as "wall" or "open, best move". */
export const cells = (page: Page, content: string) =>
  button(page, new RegExp(`^Row \\d+, column \\d+: ${content}`));

/** The whole label of each of the `cells`. */
export function labels(page: Page, content: string) {
  return cells(page, content).evaluateAll((elements) => elements.map((element) => element.ariaLabel));
}

export const status = (page: Page) => page.locator("#status");

export const advice = (page: Page) => page.locator("#advice");

/** Waits until no part of the page is waiting for the server. */
export const settled = (page: Page) => expect(page.locator('[aria-busy="true"]')).toHaveCount(0);

/** The page takes two clicks in one place for a double tap, unless this much time lies between them. */
const DOUBLE_TAP_MS = 450;

const lastTapTimes = new WeakMap<Page, number>();

/** Clicks a button, late enough after the last `tap` that the two make no double tap. */
export async function tap(page: Page, name: string | RegExp) {
  await page.waitForTimeout(Math.max(0, (lastTapTimes.get(page) ?? 0) + DOUBLE_TAP_MS - Date.now()));
  await button(page, name).click();
  lastTapTimes.set(page, Date.now());
}

/** Clicks a button, and waits until what it started is done. */
export async function press(page: Page, name: string | RegExp) {
  await tap(page, name);
  await settled(page);
}

/** The buttons under the board. */
export const tableButtons = (page: Page) => page.locator("#buttons button");

/** How many walls a board of level 1 starts with. A first visit deals such a board. */
export const FIRST_WALLS = 16;

/** Calls `playMove` on each turn until the game is over. */
export async function playOut(page: Page, playMove: () => Promise<unknown>) {
  while (true) {
    await settled(page);
    const isOver = /caught|got away/.test(await status(page).innerText());
    if (isOver) break;
    await playMove();
  }
  // The end of the game starts the request for par.
  await settled(page);
}

/** Presses a button that shares a text, and gives that text. */
export async function shared(page: Page, name: string): Promise<string> {
  await tap(page, name);
  await expect(page.locator("#link")).toBeVisible();
  const text = await page.locator("#link").inputValue();
  await tap(page, "Done");
  return text;
}

/** A page in another browser, which shares no storage with the test's own. */
export async function otherBrowser(browser: Browser, options?: BrowserContextOptions): Promise<Page> {
  const context = await browser.newContext(options);
  return context.newPage();
}

/** Opens a link in another browser. */
export async function elsewhere(browser: Browser, link: string): Promise<Page> {
  const page = await otherBrowser(browser);
  await page.goto(link);
  return page;
}

/** The JSON body of a reply. The test fails if the reply is an error. */
export async function jsonOf(request: Promise<APIResponse>) {
  const reply = await request;
  await expect(reply).toBeOK();
  return reply.json();
}

/** Five times the default, and still shorter than the timeouts of the page and of `expect`. */
export const LONG_BUDGET_MS = 10_000;

/**
 * Gives the page's searches on these routes a long budget. A test that needs a search to finish calls this,
 * because the default budget may not be enough on a slow or busy machine.
 */
export async function allowLongSearches(page: Page, routeNames: string[]) {
  await page.route(
    (url) => routeNames.some((name) => url.pathname.endsWith(`/${name}`)),
    (route) => {
      const url = new URL(route.request().url());
      url.searchParams.set("budget_ms", String(LONG_BUDGET_MS));
      return route.continue({ url: url.href });
    },
  );
}

/** Stops the browser's clock, so that its timers fire only when the test moves the clock on. */
export async function stopClock(page: Page) {
  await page.clock.install({ time: "2027-01-01T00:00Z" });
  // The clock runs from the moment it is installed, and can only be paused at a time that is still to come.
  await page.clock.pauseAt("2027-01-01T01:00Z");
}

/** The path of the session that the page has open. It is relative, so it also works under a prefix. */
export async function openSessionPath(page: Page): Promise<string> {
  const storedId = await page.evaluate(() => sessionStorage.getItem("nimcat.current"));
  return `cat/sessions/${JSON.parse(storedId ?? "null")}`;
}

/** Wins the open game with the walls of its par, and gives their number. */
export async function playPar(page: Page): Promise<number> {
  const record = await jsonOf(page.request.get(`${await openSessionPath(page)}/record`));
  const { walls } = await jsonOf(page.request.post(`/cat/par?budget_ms=${LONG_BUDGET_MS}`, { data: record }));
  expect(walls).not.toHaveLength(0);
  for (const { row, col } of walls) await cell(page, row, col).click();
  await settled(page);
  return walls.length;
}

/** Plays walls that do not stop the cat, until it is out. */
export const lose = (page: Page) => playOut(page, () => cells(page, "open").last().click());

/** Creates a session without keys, and opens it on the page. Gives the session's path. */
export async function openGame(page: Page, body: object): Promise<string> {
  const { id } = await jsonOf(page.request.post("/cat/sessions", { data: body }));
  await page.goto(`/#cat/live/${id}`);
  // The page may still be showing the game before this one.
  await expect.poll(() => openSessionPath(page)).toContain(id);
  await expect(cells(page, "cat")).toHaveCount(1);
  await settled(page);
  return `/cat/sessions/${id}`;
}

/** Opens the guide's example game from a second server, which is another origin than the API's. */
export async function openExample(page: Page, api: string) {
  const example = await guideSample("#", "html", api);
  const server = createServer((_, reply) => {
    reply.setHeader("content-type", "text/html; charset=utf-8");
    reply.end(example);
  });
  server.listen(0, "127.0.0.1");
  await once(server, "listening");

  const { port } = server.address() as AddressInfo;
  await page.goto(`http://127.0.0.1:${port}`);
  server.close();
}
