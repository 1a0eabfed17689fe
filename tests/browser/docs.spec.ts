import { expect } from "@playwright/test";
import { test } from "./fixtures";

/** What differs from run to run, and the layout of JSON. */
const steady = (text: string) =>
  text
    .replace(/\s+/g, "")
    .replace(/"(id|expires_at)":"[^"]*"/g, "")
    .replace(/"search":\{[^}]*\}/g, "");

/** These examples only show the form of a reply that is long or always changing. */
const SKETCHED = /metrics|openapi|board\.svg/;

for (const [tag, atLeast] of [
  ["Nim", 30],
  ["Cat sessions", 15],
  ["Cat positions", 8],
  ["Service", 4],
] as const) {
  test(`each example under ${tag} runs as it is shown, and gets the reply that is shown`, async ({
    page,
    request,
  }) => {
    test.slow();
    await page.goto("/docs");
    const routes = page.locator(`.opblock[id^="operations-${tag.replace(" ", "_")}-"]`);
    await expect(routes.nth(atLeast - 1)).toBeVisible();
    const board = [". # . # .", " # . . . #", ". . C . #", " # . . . #", ". # . # ."];

    for (const route of await routes.all()) {
      const path = (await route.locator(".opblock-summary-path").getAttribute("data-path"))!;
      // The viewer shows a reply only when it has ended.
      if (path.endsWith("/events")) continue;
      await route.locator(".opblock-summary-control").click();
      if (path.includes("{id}")) {
        const sides = path.endsWith("/steps") ? { play_as: "cat", to_move: "cat" } : {};
        const { id } = await (await request.post("/cat/sessions", { data: { board, ...sides } })).json();
        if (!/walls|steps/.test(path))
          await request.post(`/cat/sessions/${id}/walls`, { data: { row: 2, col: 0 } });
        await route.getByPlaceholder("id", { exact: true }).fill(id);
      }
      await route.getByRole("button", { name: "Execute" }).click();

      const live = route.locator(".live-responses-table tbody");
      await expect(live.locator(".response-col_status"), path).toHaveText(/^20[014]$/);
      const code = await live.locator(".response-col_status").innerText();
      if (code !== "204" && !SKETCHED.test(path)) {
        const got = await live.locator(".highlight-code pre").innerText();
        const shown = await route.locator(`tr[data-code="${code}"] pre.example`).innerText();
        expect(got, path).not.toContain("urn:nimcat:problem");
        expect([...steady(got)].sort(), `${path}: ${got} is shown as ${shown}`).toEqual(
          [...steady(shown)].sort(),
        );
      }
      await route.locator(".opblock-summary-control").click();
    }
  });
}
