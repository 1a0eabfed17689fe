// Following a game while its stream of events breaks or stalls, with the guide's recipe and with the page.

import { type APIRequestContext, type Page, type Route, expect } from "@playwright/test";
import { cells, jsonOf, stopClock, test } from "./fixtures";
import { guideSample } from "./guide";
import { BreakableProxy } from "./proxies";

/** Something that follows a session in the browser. */
type Follower = {
  /** Starts following the session by way of the server or proxy at `origin`. */
  open(page: Page, origin: string, id: string): Promise<unknown>;
  /** How many walls it shows. */
  walls(page: Page): Promise<number>;
  /** Whether it shows that the session is gone. */
  hasEnded(page: Page): Promise<boolean>;
};

const FOLLOWERS: Record<string, Follower> = {
  // The recipe has no board, so it reports through the document's title.
  "the guide's recipe": {
    async open(page, origin, id) {
      const recipe = await guideSample("## Live updates", "js", origin);
      await page.goto(`${origin}/healthz`);
      await page.evaluate(`(() => {
        ${recipe}
        const draw = (session) => { document.title = session.walls.length; };
        const gone = () => { document.title = "gone"; };
        follow("${origin}/cat/sessions/${id}", draw, gone);
      })()`);
    },
    walls: async (page) => parseInt(await page.title()),
    hasEnded: async (page) => (await page.title()) === "gone",
  },
  "the page": {
    open: (page, origin, id) => page.goto(`${origin}/#cat/live/${id}`),
    walls: (page) => cells(page, "wall").count(),
    hasEnded: async (page) => (await page.locator("#status").textContent()) === "This game has expired",
  },
};

function createWithOneWall(request: APIRequestContext) {
  return jsonOf(request.post("/cat/sessions", { data: { walls: [{ row: 10, col: 0 }] } }));
}

/** Places a wall in the top row, and gives the turn. */
function placeWall(request: APIRequestContext, id: string, col: number) {
  return jsonOf(request.post(`/cat/sessions/${id}/walls`, { data: { row: 0, col } }));
}

/** Makes the page count the streams that it opens. Gives a function that reads the count. */
async function countStreams(page: Page): Promise<() => Promise<number>> {
  await page.addInitScript(`
    window.streamCount = 0;
    window.EventSource = class extends EventSource {
      constructor(url) {
        super(url);
        window.streamCount++;
      }
    };`);
  return () => page.evaluate("window.streamCount");
}

for (const [name, follower] of Object.entries(FOLLOWERS)) {
  const expectWalls = (page: Page, count: number) => expect.poll(() => follower.walls(page)).toBe(count);

  test(`${name} outlasts a 502, and notices the end`, async ({ page, baseURL, request }) => {
    const { id } = await createWithOneWall(request);
    const proxy = new BreakableProxy(baseURL!);
    try {
      await follower.open(page, await proxy.listen(), id);
      await expectWalls(page, 1);

      proxy.down();
      await placeWall(request, id, 0);
      await expect.poll(() => proxy.refusedCount).toBeGreaterThan(2);
      proxy.up();
      await expectWalls(page, 2);

      proxy.down();
      await request.delete(`/cat/sessions/${id}`);
      proxy.up();
      await expect.poll(() => follower.hasEnded(page)).toBe(true);
    } finally {
      proxy.close();
    }
  });

  test(`${name} replaces a stream that has stalled for 40 seconds`, async ({ page, baseURL, request }) => {
    const { id } = await createWithOneWall(request);
    const proxy = new BreakableProxy(baseURL!);
    try {
      await stopClock(page);
      const streamCount = await countStreams(page);
      await follower.open(page, await proxy.listen(), id);
      await expectWalls(page, 1);
      // Only the stream can bring this wall, so the stream is open once the wall shows.
      await placeWall(request, id, 0);
      await expectWalls(page, 2);

      proxy.stall();
      await placeWall(request, id, 1);
      await page.clock.fastForward(39_000);
      expect(await streamCount()).toBe(1);
      expect(await follower.walls(page)).toBe(2);

      await page.clock.fastForward(2000);
      expect(await streamCount()).toBe(2);
      await expectWalls(page, 3);
    } finally {
      proxy.close();
    }
  });

  test(`${name} goes back with a store that has lost a move`, async ({ page, baseURL, request }) => {
    const start = await createWithOneWall(request);
    const { session: moved } = await placeWall(request, start.id, 0);

    // These are the events that the store's tests get from a real Redis that loses a move.
    let states = [moved];
    await page.route("**/events?*", (route) => {
      const events = states.map(
        (state) => `event: session\nid: ${state.version}\ndata: ${JSON.stringify(state)}\n\n`,
      );
      return route.fulfill({ contentType: "text/event-stream", body: events.join("") });
    });
    await page.route(`**/${start.id}`, (route) => route.fulfill({ json: states.at(-1) }));
    await follower.open(page, baseURL!, start.id);
    await expectWalls(page, 2);
    states = [moved, start];
    await expectWalls(page, 1);
  });
}

const BROKEN_STREAMS: Record<string, (route: Route) => unknown> = {
  refused: (route) => route.fulfill({ status: 503 }),
  "held back": () => {},
};

for (const [fault, handle] of Object.entries(BROKEN_STREAMS)) {
  test(`the page polls while its stream is ${fault}, and claims no outage`, async ({ page, request }) => {
    const { id } = await createWithOneWall(request);
    await page.route("**/events?*", handle);
    await page.goto(`/#cat/live/${id}`);
    await expect(cells(page, "wall")).toHaveCount(1);
    for (const col of [0, 1]) {
      await placeWall(request, id, col);
      await expect(cells(page, "wall")).toHaveCount(col + 2);
      expect(await page.locator("#connection").textContent()).toBe("");
    }
  });
}

test("a proxy that refuses both the stream and the poll is not taken for an outage", async ({
  page,
  request,
}) => {
  const { id } = await createWithOneWall(request);
  await page.route("**/events?*", BROKEN_STREAMS.refused);
  await page.goto(`/#cat/live/${id}`);
  await expect(cells(page, "wall")).toHaveCount(1);
  await page.route(`**/${id}`, (route) => route.fulfill({ status: 403 }));
  await expect(page.getByRole("alert")).toHaveText("The server refused that, with error 403.");
  await expect(page.locator("#connection")).toBeEmpty();
});
