import { readFile } from "node:fs/promises";
import { expect } from "@playwright/test";
import { button, openExample, test } from "./fixtures";

type Game = { id: string; key: string };
type Site = { start(player: string, day: string): Promise<Game>; score(player: string, day: string): Promise<unknown> };

test("the guide's daily puzzle scores a real win and nothing else", async ({ page, request, baseURL }) => {
  const guide = await readFile(new URL("../../docs/front-ends.md", import.meta.url), "utf8");
  const recipe = guide.split("## A daily puzzle")[1].split("```js")[1].split("```")[0].replace("http://localhost:8080", baseURL!);
  const site: Site = await import(`data:text/javascript,${encodeURIComponent(recipe)}`);
  const day = "2026-12-25";
  const [game, again, rival] = await Promise.all([site.start("a", day), site.start("a", day), site.start("b", day)]);
  const record = async ({ id }: Game) => (await request.get(`/cat/sessions/${id}/record`)).json();
  expect(again).toEqual(game);
  expect(await record(rival)).toEqual(await record(game));
  expect(await record(await site.start("a", "2026-12-26"))).not.toEqual(await record(game));
  expect(await site.score("a", day)).toBeNull();

  // The player's page is on another origin, so the key has to pass a preflight.
  await openExample(page, baseURL!);
  const post = (route: string, key: string, body: object) =>
    page.evaluate(
      async ({ url, init }) => (await fetch(url, init)).status,
      { url: `${baseURL}/cat/sessions/${game.id}/${route}`, init: { method: "POST", headers: { Authorization: `Bearer ${key}` }, body: JSON.stringify(body) } },
    );
  const par = await (await request.post("/cat/par", { data: await record(game) })).json();
  expect(await post("walls", rival.key, par.walls[0])).toBe(401);
  for (const wall of par.walls) expect(await post("walls", game.key, wall)).toBe(200);
  expect(await post("undo", game.key, {})).toBe(409);
  expect(await site.score("a", day)).toEqual({ walls: par.at_most, par: par.at_most });
  expect(await site.score("b", day)).toBeNull();
});

test("the docs page sends a key once it is authorized", async ({ page, request }) => {
  const { id, keys } = await (await request.post("/cat/sessions", { data: { keys: true, walls: [] } })).json();
  await page.goto("/docs#/Cat%20sessions/place_wall");
  await button(page, "Authorize").click();
  await page.locator("#auth-bearer-value").fill(keys.catcher);
  await button(page, "Apply credentials").first().click();
  await button(page, "Close").first().click();
  await page.getByPlaceholder("id", { exact: true }).fill(id);
  await button(page, "Execute").click();
  await expect(page.locator(".live-responses-table tbody .response-col_status")).toHaveText("200");
});
