// Clients other than the page: one that is generated from the spec, and scripts on another origin.

import { expect } from "@playwright/test";
import type { paths } from "nimcat-api";
import createClient from "openapi-fetch";
import { openExample, test } from "./fixtures";

test("a client generated from the spec plays a game", async ({ baseURL }) => {
  const client = createClient<paths>({ baseUrl: baseURL });
  const created = await client.POST("/cat/sessions", {
    body: { seed: 7, deal: "hard", opponent: "perfect" },
  });
  let session = created.data!;
  const path = { id: session.id };

  while (session.status === "playing") {
    const query = { budget_ms: 30_000 };
    const { data: hint } = await client.GET("/cat/sessions/{id}/hint", { params: { path, query } });
    const header = { "If-Match": `"${hint!.version}"`, "Idempotency-Key": crypto.randomUUID() };
    const turn = await client.POST("/cat/sessions/{id}/walls", {
      params: { path, header },
      body: hint!.move!,
    });
    session = turn.data!.session;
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
  const { data } = await client.GET("/nim/values", { params: { query } });
  expect(data?.values).toEqual([query.from]);
});

test("the guide's example plays a whole game from another origin", async ({ page, baseURL }) => {
  await openExample(page, baseURL!);
  await expect(page.locator("#status")).toHaveText("playing");
  let walls = 8;
  while ((await page.locator("#status").textContent()) === "playing") {
    await page.locator("[fill=wheat]").first().click();
    walls++;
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
    const firstEvent = await next("session");
    const closing = next("closed");

    const headers = {
      "Content-Type": "application/json",
      "If-Match": created.headers.get("ETag")!,
      "Idempotency-Key": "k",
    };
    const moved = await fetch(`${session}/walls`, { method: "POST", headers, body: '{"row":0,"col":0}' });
    // The move has made the `If-Match` stale.
    const refused = await fetch(session, { method: "DELETE", headers });
    const problem = await refused.json();
    await fetch(session, { method: "DELETE" });
    const closedEvent = await closing;

    return {
      firstEventId: firstEvent.lastEventId,
      etag: moved.headers.get("ETag"),
      problemCode: problem.code,
      closedData: closedEvent.data,
    };
  }, baseURL);
  expect(seen).toEqual({
    firstEventId: "0",
    etag: expect.stringMatching(/^"1-[0-9a-f]{8}"$/),
    problemCode: "version_mismatch",
    closedData: '{"reason":"deleted"}',
  });
});
