import { expect } from "@playwright/test";
import type { paths } from "nimcat-api";
import createClient from "openapi-fetch";
import { openExample, test } from "./fixtures";

test("a client generated from the spec plays a game", async ({ baseURL }) => {
  const client = createClient<paths>({ baseUrl: baseURL });
  let session = (await client.POST("/cat/sessions", { body: { seed: 7, deal: "hard", opponent: "perfect" } }))
    .data!;
  const path = { id: session.id };
  while (session.status === "playing") {
    const hint = (
      await client.GET("/cat/sessions/{id}/hint", { params: { path, query: { budget_ms: 30_000 } } })
    ).data!;
    const header = { "If-Match": `"${hint.version}"`, "Idempotency-Key": crypto.randomUUID() };
    session = (await client.POST("/cat/sessions/{id}/walls", { params: { path, header }, body: hint.move! }))
      .data!.session;
  }
  expect(session.winner).toBe("catcher");
  const { error } = await client.POST("/cat/sessions/{id}/walls", {
    params: { path },
    body: { row: 0, col: 0 },
  });
  expect(error?.code).toBe("game_over");
});

test("a client generated from the spec judges a file, and asks for huge heaps", async ({ baseURL }) => {
  const client = createClient<paths>({ baseUrl: baseURL });
  const { data: output } = await client.POST("/nim/classic/judge", {
    body: "2\n3\n3 4 5\n2\n7 7\n",
    parseAs: "text",
  });
  expect(output).toBe("first\nsecond\n");
  const query = { rule: "nim", from: "999999999999999999", count: 1, numbers: "string" } as const;
  expect((await client.GET("/nim/values", { params: { query } })).data?.values).toEqual([query.from]);
});

test("the guide's example plays a whole game from another origin", async ({ page, baseURL }) => {
  await openExample(page, baseURL!);
  await expect(page.locator("#status")).toHaveText("playing");
  for (let walls = 9; (await page.locator("#status").textContent()) === "playing"; walls++) {
    await page.locator("[fill=wheat]").first().click();
    await expect(page.locator("[fill=dimgray]")).toHaveCount(walls);
  }
  await expect(page.locator("#status")).toHaveText(/escaped|trapped/);
});

test("another origin can send conditions, read headers and errors, and follow events", async ({
  page,
  baseURL,
}) => {
  await openExample(page, baseURL!);
  const seen = await page.evaluate(async (api) => {
    const created = await fetch(`${api}/cat/sessions`, { method: "POST", body: '{"walls":[]}' });
    const session = api + created.headers.get("Location")!;
    const events = new EventSource(`${session}/events`);
    const next = (name: string) =>
      new Promise<MessageEvent>((resolve) => events.addEventListener(name, resolve));
    const [first, closed] = [await next("session"), next("closed")];
    const headers = {
      "Content-Type": "application/json",
      "If-Match": created.headers.get("ETag")!,
      "Idempotency-Key": "k",
    };
    const moved = await fetch(`${session}/walls`, { method: "POST", headers, body: '{"row":0,"col":0}' });
    const stale = await (await fetch(session, { method: "DELETE", headers })).json();
    await fetch(session, { method: "DELETE" });
    return [first.lastEventId, moved.headers.get("ETag"), stale.code, (await closed).data];
  }, baseURL);
  expect(seen).toEqual([
    "0",
    expect.stringMatching(/^"1-[0-9a-f]{8}"$/),
    "version_mismatch",
    '{"reason":"deleted"}',
  ]);
});
