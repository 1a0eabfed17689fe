import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { type Page, test as base, expect } from "@playwright/test";

/** Gives each test a server of its own, from `cargo build`, and fails it on any script error or blocked request. */
export const test = base.extend<{ flags: string }>({
  flags: ["", { option: true }],

  baseURL: async ({ flags }, use) => {
    const target = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
    const server = spawn(`${target}/debug/nimcat`, ["--listen", "127.0.0.1:0", ...flags.split(" ").filter(Boolean)]);
    const [line] = await once(createInterface(server.stderr), "line");
    await use(line.match(/http:\S+/)[0]);
    server.kill("SIGKILL");
  },

  context: async ({ context }, use) => {
    const faults: string[] = [];
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => /Content Security Policy|Trusted/.test(message.text()) && faults.push(message.text()));
    context.on("request", (request) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(request.url()) || faults.push(request.url()));
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

export const cell = (page: Page, row: number, col: number) => button(page, new RegExp(`^Row ${row}, column ${col}:`));

/** The cells of the board that show `content`, which is `wall`, `cat` or `open`. */
export const cells = (page: Page, content: string) => button(page, new RegExp(`^Row \\d+, column \\d+: ${content}`));

export const labels = (page: Page, content: string) => cells(page, content).evaluateAll((all) => all.map((one) => one.ariaLabel));

export const settled = (page: Page) => expect(page.locator('[aria-busy="true"]')).toHaveCount(0);

/** Opens the page on a new session. Gives the session's path. */
export async function openGame(page: Page, body: object): Promise<string> {
  const { id } = await (await page.request.post("/cat/sessions", { data: body })).json();
  await page.goto(`/#cat/live/${id}`);
  await expect(cells(page, "cat")).toHaveCount(1);
  await settled(page);
  return `/cat/sessions/${id}`;
}
