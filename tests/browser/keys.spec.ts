// Sessions with keys: the guide's recipe for a daily puzzle, and the docs page's way to send a key.

import { createHmac } from "node:crypto";

import { type APIRequestContext, expect } from "@playwright/test";
import { button, jsonOf, openExample, test } from "./fixtures";
import { guideSample } from "./guide";

type Game = { day: string; id: string; key: string };
type Site = {
  start(player: string): Promise<Game>;
  score(player: string, day?: string): Promise<unknown>;
  setTime(time: string): void;
};

/** Loads the guide's recipe as a module, with a clock that the test sets. */
async function puzzleSite(api: string, secret: string): Promise<Site> {
  const recipe = await guideSample("## A daily puzzle", "js", api);
  const surroundings = `
    const process = { env: { PUZZLE_SECRET: "${secret}" } };
    let time = "2026-12-25T23:59Z";
    export function setTime(newTime) { time = newTime; }
    function Date() { return new globalThis.Date(time); }`;
  return import(`data:text/javascript,${encodeURIComponent(surroundings + recipe)}`);
}

const recordOf = (request: APIRequestContext, { id }: Game) =>
  jsonOf(request.get(`/cat/sessions/${id}/record`));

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
  const nextDaysRecord = await recordOf(request, await site.start("a"));
  expect(nextDaysRecord.seed).toEqual(expect.any(Number));
  expect(nextDaysRecord.seed).not.toBe(seed);
});

test("the guide's daily puzzle scores a real win and nothing else, also once the game has expired", async ({
  page,
  request,
  baseURL,
}) => {
  const site = await puzzleSite(baseURL!, "two");
  const [game, rival] = await Promise.all([site.start("a"), site.start("b")]);
  expect(await site.score("a")).toBeNull();
  expect(await site.score("absent")).toBeNull();

  // The player's page is on another origin, so the key has to pass a preflight.
  await openExample(page, baseURL!);
  /** Sends a request from that page, and gives the reply's status. */
  function post(route: string, key: string, body: object) {
    const url = `${baseURL}/cat/sessions/${game.id}/${route}`;
    const init = { method: "POST", headers: { Authorization: `Bearer ${key}` }, body: JSON.stringify(body) };
    return page.evaluate(
      async ({ url, init }) => {
        const reply = await fetch(url, init);
        return reply.status;
      },
      { url, init },
    );
  }

  const record = await recordOf(request, game);
  const par = await jsonOf(request.post("/cat/par", { data: record }));
  expect(await post("walls", rival.key, par.walls[0])).toBe(401);
  for (const wall of par.walls) expect(await post("walls", game.key, wall)).toBe(200);
  expect(await post("undo", game.key, {})).toBe(409);

  const score = {
    walls: par.walls.length,
    par: par.proved ? par.at_most : [expect.any(Number), expect.any(Number)],
  };
  expect(await site.score("a")).toEqual(score);
  expect(await site.score("b")).toBeNull();

  site.setTime("2026-12-27T00:00Z");
  // Every session id is replaced with an unknown one, so the server answers as if the games had expired.
  const { fetch: realFetch } = globalThis;
  globalThis.fetch = (url, init) =>
    realFetch(String(url).replace(/[-0-9a-f]{36}/, crypto.randomUUID()), init);
  try {
    expect(await site.score("a", game.day)).toEqual(score);
    expect(await site.score("b", game.day)).toBeNull();
  } finally {
    globalThis.fetch = realFetch;
  }
});

test("the docs page sends a key once it is authorized", async ({ page, request }) => {
  const { id, keys } = await jsonOf(request.post("/cat/sessions", { data: { keys: true, walls: [] } }));
  await page.goto("/docs#/Cat%20sessions/place_wall");
  await button(page, "Authorize").click();
  await page.locator("#auth-bearer-value").fill(keys.catcher);
  await button(page, "Apply credentials").first().click();
  await button(page, "Close").first().click();
  await page.getByPlaceholder("id", { exact: true }).fill(id);
  await button(page, "Execute").click();
  await expect(page.locator(".live-responses-table tbody .response-col_status")).toHaveText("200");
});
