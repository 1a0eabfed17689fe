// Following a game through trouble: the guide's recipe, and the page.

import { readFile } from "node:fs/promises";
import { type Page, expect } from "@playwright/test";
import { cells, test } from "./fixtures";
import { Cutter } from "./proxies";

type Follower = {
  /** Starts following the session at `path` by way of `origin`. */
  open(page: Page, origin: string, path: string): Promise<unknown>;
  walls(page: Page): Promise<number>;
  ended(page: Page): Promise<boolean>;
};

const followers: Record<string, Follower> = {
  "the guide's recipe": {
    async open(page, origin, path) {
      const guide = await readFile(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
      const recipe = guide.split("## Live updates")[1].split("```js")[1].split("```")[0];
      await page.goto(`${origin}/healthz`);
      const draw = "(session) => (document.title = session.walls.length)";
      await page.evaluate(
        `(() => {${recipe}; follow("${origin}${path}", ${draw}, () => (document.title = "gone")); })()`,
      );
    },
    walls: async (page) => Number((await page.title()) || -1),
    ended: async (page) => (await page.title()) === "gone",
  },
  "the page": {
    open: (page, origin, path) => page.goto(`${origin}/#cat/live/${path.split("/").at(-1)}`),
    walls: (page) => cells(page, "wall").count(),
    ended: async (page) => (await page.locator("#status").textContent()) === "This game has expired",
  },
};

for (const [name, follower] of Object.entries(followers)) {
  test(`${name} outlasts a 502 and a stalled stream, and notices the end`, async ({
    page,
    baseURL,
    request,
  }) => {
    const cutter = new Cutter(baseURL!);
    const path = (await request.post("/cat/sessions", { data: { walls: [{ row: 10, col: 0 }] } })).headers()
      .location;
    const shows = (walls: number) => expect.poll(() => follower.walls(page)).toBe(walls);
    try {
      await page.clock.install();
      await follower.open(page, await cutter.listen(), path);
      await shows(1);

      cutter.down();
      await request.post(`${path}/walls`, { data: { row: 0, col: 0 } });
      await expect.poll(() => cutter.refused).toBeGreaterThan(2);
      cutter.up();
      await shows(2);

      cutter.stall();
      await request.post(`${path}/walls`, { data: { row: 0, col: 1 } });
      await page.clock.fastForward(30_000);
      expect(await follower.walls(page)).toBe(2);
      await page.clock.fastForward(11_000);
      await shows(3);

      cutter.down();
      await request.delete(path);
      cutter.up();
      await expect.poll(() => follower.ended(page)).toBe(true);
    } finally {
      cutter.close();
    }
  });

  test(`${name} goes back with a store that has lost a move`, async ({ page, baseURL, request }) => {
    const created = await request.post("/cat/sessions", { data: { walls: [{ row: 10, col: 0 }] } });
    const [path, start] = [created.headers().location, await created.json()];
    const { session: moved } = await (
      await request.post(`${path}/walls`, { data: { row: 0, col: 0 } })
    ).json();
    // These are the events that the store's tests get from a real Redis that loses a move.
    let states = [moved];
    await page.route("**/events?*", (route) => {
      const body = states
        .map((state) => `event: session\nid: ${state.version}\ndata: ${JSON.stringify(state)}\n\n`)
        .join("");
      return route.fulfill({ contentType: "text/event-stream", body });
    });
    await follower.open(page, baseURL!, path);
    await expect.poll(() => follower.walls(page)).toBe(2);
    states = [moved, start];
    await expect.poll(() => follower.walls(page)).toBe(1);
  });
}
