// Games that end with a result: the guide's recipe for two players, and how the page shows such an end.

import { type APIRequestContext, expect } from "@playwright/test";
import type { components } from "nimcat-api";
import { advice, button, jsonOf, openGame, status, test } from "./fixtures";
import { guideSample } from "./guide";

type Session = components["schemas"]["Session"];
type Seat = { id: string; side: "cat" | "catcher"; key: string };

/** Loads the guide's recipe as a module, on a phone whose own time is a year ahead. */
async function recipe(api: string) {
  const code = await guideSample("## A game between two players", "js", api);
  const wrongTime = `
    class Date extends globalThis.Date {
      static now = () => super.now() + 365 * 86_400_000;
      constructor() { super(Date.now()); }
    }`;
  return import(`data:text/javascript,${encodeURIComponent(wrongTime + code)}`);
}

const read = (request: APIRequestContext, { id }: Seat): Promise<Session> =>
  jsonOf(request.get(`/cat/sessions/${id}`));

/** The first open cell of the top row. */
const freeCell = ({ board }: Session) => ({ row: 0, col: board[0].split(" ").indexOf(".") });

test("the guide's two players invite, join, play, resign and swap sides", async ({ request, baseURL }) => {
  const app = await recipe(baseURL!);
  const { seat: host, invitation } = await app.invite();
  const key = app.newKey();
  const guest = await app.join(invitation, key);
  expect(await app.join(invitation, key)).toEqual(guest);
  await expect(app.join(invitation, app.newKey())).rejects.toMatchObject({ cause: "seat_taken" });

  const start = await read(request, host);
  expect(app.startCountdown(start)("catcher")).toBe(180_000);
  const { session } = await app.move(host, freeCell(start));
  const timeLeft = app.startCountdown(session);
  expect(timeLeft("catcher")).toBe(182_000);
  await expect.poll(() => timeLeft("cat")).toBeLessThan(179_900);
  expect(timeLeft("cat")).toBeGreaterThan(120_000);

  await app.move(guest, session.cat_steps[0]);
  expect(await app.resign(guest)).toMatchObject({ status: "resigned", winner: "catcher" });

  await app.offerOrAcceptRematch(guest);
  await app.withdrawOrDeclineRematch(host);
  expect(app.seatInRematch(host, await app.offerOrAcceptRematch(host))).toBeNull();
  const agreed = await app.offerOrAcceptRematch(guest);
  const turn = await app.move(app.seatInRematch(guest, agreed), freeCell(start));
  expect(turn.session.board).toEqual(session.board);
  await app.move(app.seatInRematch(host, agreed), turn.session.cat_steps[0]);
});

test("the guide's countdown reaches zero when the server ends the game on time", async ({
  request,
  baseURL,
}) => {
  const app = await recipe(baseURL!);
  const { seat: host, invitation } = await app.invite({ initial_ms: 1000 });
  await app.join(invitation, app.newKey());
  const { session } = await app.move(host, freeCell(await read(request, host)));

  const timeLeft = app.startCountdown(session);
  await expect.poll(() => timeLeft("cat")).toBe(0);
  await expect.poll(() => read(request, host)).toMatchObject({ status: "timed_out", winner: "catcher" });
  expect(app.startCountdown(await read(request, host))("cat")).toBe(0);
});

for (const [ending, headline] of [
  [{ status: "resigned", winner: "cat" }, "The catcher resigned."],
  [{ status: "timed_out", winner: "catcher" }, "The cat ran out of time."],
] as const) {
  test(`the page says "${headline}" with no undo, and claims no trap or escape`, async ({ page }) => {
    await openGame(page, { seed: 1, moves: [{ row: 8, col: 7 }], ending });
    await expect(status(page)).toContainText(headline);
    await expect(advice(page)).toContainText(/(Par is|can be caught with) [1-9]/);
    await expect(advice(page)).not.toContainText(/It took|It got out/);
    await expect(button(page, "Undo")).toHaveCount(0);
  });
}
