import { createHmac } from "node:crypto";
import { readFile } from "node:fs/promises";
import { type APIRequestContext, expect } from "@playwright/test";
import { button, openExample, test } from "./fixtures";

type Game = { day: string; id: string; key: string };
type Site = {
  start(player: string): Promise<Game>;
  score(player: string, day?: string): Promise<unknown>;
  setTime(time: string): void;
};

/** The guide's recipe, with a clock that the test sets. */
async function puzzleSite(api: string, secret: string): Promise<Site> {
  const guide = await readFile(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
  const recipe = guide
    .split("## A daily puzzle")[1]
    .split("```js")[1]
    .split("```")[0]
    .replace("http://localhost:8080", api);
  const surroundings = `
    const process = { env: { PUZZLE_SECRET: "${secret}" } };
    let time = "2026-12-25T23:59Z";
    export const setTime = (to) => (time = to);
    function Date() { return new globalThis.Date(time); }`;
  return import(`data:text/javascript,${encodeURIComponent(surroundings + recipe)}`);
}

const recordOf = async (request: APIRequestContext, { id }: Game) =>
  (await request.get(`/cat/sessions/${id}/record`)).json();

test("the guide's daily puzzle deals one board a day, which only the site can know", async ({
  request,
  baseURL,
}) => {
  const site = await puzzleSite(baseURL!, "one");
  const [game, again, rival] = await Promise.all([site.start("a"), site.start("a"), site.start("b")]);
  const { seed } = await recordOf(request, game);
  expect(again).toEqual(game);
  expect(await recordOf(request, rival)).toEqual(await recordOf(request, game));
  expect(seed).toBe(createHmac("sha256", "one").update("2026-12-25").digest().readUIntBE(0, 6));
  site.setTime("2026-12-26T00:00Z");
  expect((await recordOf(request, await site.start("a"))).seed).not.toBe(seed);
});

test("the guide's daily puzzle scores a real win and nothing else, also once the game has expired", async ({
  page,
  request,
  baseURL,
}) => {
  const site = await puzzleSite(baseURL!, "two");
  const [game, rival] = await Promise.all([site.start("a"), site.start("b")]);
  expect([await site.score("a"), await site.score("absent")]).toEqual([null, null]);

  // The player's page is on another origin, so the key has to pass a preflight.
  await openExample(page, baseURL!);
  const post = (route: string, key: string, body: object) =>
    page.evaluate(async ({ url, init }) => (await fetch(url, init)).status, {
      url: `${baseURL}/cat/sessions/${game.id}/${route}`,
      init: { method: "POST", headers: { Authorization: `Bearer ${key}` }, body: JSON.stringify(body) },
    });
  const par = await (await request.post("/cat/par", { data: await recordOf(request, game) })).json();
  expect(await post("walls", rival.key, par.walls[0])).toBe(401);
  for (const wall of par.walls) expect(await post("walls", game.key, wall)).toBe(200);
  expect(await post("undo", game.key, {})).toBe(409);
  const line = {
    walls: par.walls.length,
    par: par.proved ? par.at_most : [expect.any(Number), expect.any(Number)],
  };
  expect([await site.score("a"), await site.score("b")]).toEqual([line, null]);

  site.setTime("2026-12-27T00:00Z");
  // A server that has neither game answers as if both had expired.
  const { fetch: realFetch } = globalThis;
  globalThis.fetch = (url, init) =>
    realFetch(String(url).replace(/[-0-9a-f]{36}/, crypto.randomUUID()), init);
  try {
    expect([await site.score("a", game.day), await site.score("b", game.day)]).toEqual([line, null]);
  } finally {
    globalThis.fetch = realFetch;
  }
});

test("the docs page sends a key once it is authorized", async ({ page, request }) => {
  const { id, keys } = await (
    await request.post("/cat/sessions", { data: { keys: true, walls: [] } })
  ).json();
  await page.goto("/docs#/Cat%20sessions/place_wall");
  await button(page, "Authorize").click();
  await page.locator("#auth-bearer-value").fill(keys.catcher);
  await button(page, "Apply credentials").first().click();
  await button(page, "Close").first().click();
  await page.getByPlaceholder("id", { exact: true }).fill(id);
  await button(page, "Execute").click();
  await expect(page.locator(".live-responses-table tbody .response-col_status")).toHaveText("200");
});
