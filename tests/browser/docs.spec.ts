// The examples on the API's docs page, which are run with that page's own "Execute" button.

import { type APIRequestContext, type Locator, expect } from "@playwright/test";
import { jsonOf, test } from "./fixtures";

/** The tags of the spec, each with the least number of routes that it must have. */
const MIN_ROUTES_BY_TAG = { Nim: 30, "Cat sessions": 15, "Cat positions": 8, Service: 4 };

/** The examples of these routes show only the form of a reply that is long or always changing. */
const SKETCHED_ROUTES = /metrics|openapi|board\.svg/;

/** The fields whose values differ from run to run. */
const VARYING_FIELDS = ["id", "created_at", "ended_at", "expires_at", "move_times_ms", "search"];

/** The board on which the examples of a session's routes are played. */
const EXAMPLE_BOARD = [". # . # .", " # . . . #", ". . C . #", " # . . . #", ". # . # ."];

/** A reply's JSON without the fields that vary. A reply that is not one JSON value is read line by line. */
function comparable(text: string): unknown {
  try {
    return JSON.parse(text, (field, value) => (VARYING_FIELDS.includes(field) ? undefined : value));
  } catch {
    const lines = text.trim().split("\n");
    return lines.length > 1 ? lines.map(comparable) : text.trim();
  }
}

/**
 * Creates a session in the state that the example of the route at `path` starts from. Gives its id, and the key that
 * the example needs, if any.
 */
async function createExampleSession(
  request: APIRequestContext,
  path: string,
): Promise<{ id: string; key?: string }> {
  const create = (options: object) =>
    jsonOf(request.post("/cat/sessions", { data: { board: EXAMPLE_BOARD, ...options } }));
  if (!/join|rematch/.test(path)) {
    const { id } = await create(path.endsWith("/steps") ? { play_as: "cat", to_move: "cat" } : {});
    const makesTheFirstMove = /walls|steps/.test(path);
    if (!makesTheFirstMove) await request.post(`/cat/sessions/${id}/walls`, { data: { row: 2, col: 0 } });
    return { id };
  }

  const { id, seat, invitation } = await create({ play_as: "both", invite: "cat" });
  if (path.endsWith("/join")) return { id, key: invitation };

  const post = (route: string, key: string) =>
    request.post(`/cat/sessions/${id}/${route}`, { headers: { "Session-Key": key } });
  await post("join", invitation);
  await post("resign", seat.key);
  // Offering again changes nothing, so this suits the example of an offer as well as that of a withdrawal.
  await post("rematch", seat.key);
  return { id, key: seat.key };
}

/** Runs the example of a route that is unfolded, and compares the reply with the one that is shown. */
async function checkExample(route: Locator, path: string) {
  await route.getByRole("button", { name: "Execute" }).click();
  const reply = route.locator(".live-responses-table tbody");
  const statusCell = reply.locator(".response-col_status");
  await expect(statusCell, path).toHaveText(/^20[014]$/);

  const status = await statusCell.innerText();
  if (status === "204" || SKETCHED_ROUTES.test(path)) return;

  const received = await reply.locator(".highlight-code pre").innerText();
  const shown = await route.locator(`tr[data-code="${status}"] pre.example`).innerText();
  expect(received, path).not.toContain("urn:nimcat:problem");
  expect(comparable(received), path).toEqual(comparable(shown));
}

for (const [tag, minRoutes] of Object.entries(MIN_ROUTES_BY_TAG)) {
  test(`each example under ${tag} runs as it is shown, and gets the reply that is shown`, async ({
    page,
    request,
  }) => {
    test.slow();
    await page.goto("/docs");
    const routes = page.locator(`.opblock[id^="operations-${tag.replace(" ", "_")}-"]`);
    await expect(routes.nth(minRoutes - 1)).toBeVisible();

    for (const route of await routes.all()) {
      const path = (await route.locator(".opblock-summary-path").getAttribute("data-path"))!;
      // The docs page shows a reply only once it has ended, which a stream of events does not.
      if (path.endsWith("/events")) continue;

      const foldButton = route.locator(".opblock-summary-control");
      await foldButton.click();
      if (path.includes("{id}")) {
        const { id, key } = await createExampleSession(request, path);
        await page.setExtraHTTPHeaders(key ? { "Session-Key": key } : {});
        await route.getByPlaceholder("id", { exact: true }).fill(id);
      }
      await checkExample(route, path);
      await foldButton.click();
    }
  });
}
