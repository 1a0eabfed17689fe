// The cat tab: what each button asks of the table.

import { get } from "../api.js";
import { ask, byId, onClick, onSingleClick, write } from "../dom.js";
import { sentences, t } from "../language.js";
import { arrive } from "./arrival.js";
import { dailyResult } from "./daily.js";
import { boardLink, watchLink } from "./links.js";
import { parGame, review } from "./replays.js";
import { asSolo, createSolo, createWithFriend, findDaily, findPrevious } from "./sessions.js";
import { chosenOptions } from "./setup.js";
import { Table } from "./table.js";
import { why } from "./why.js";
import { named } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Game } from "./game.js" */
/** @import { Found } from "./sessions.js" */

const table = new Table();

export const openCat = () => arrive(table);

/** @param {string} id @param {(game: Game) => Promise<unknown>} action */
function onButton(id, action) {
  onSingleClick(id, () => table.act(async () => table.game && action(table.game)));
}

/** @param {() => Promise<Found | undefined>} next @param {"first" | "last"} [place] */
async function switchTo(next, place) {
  if (!(await table.mayLeave())) return;
  table.act(async () => {
    const found = await next();
    if (found) table.start(found, place);
    else table.message = t("That game has expired.");
  });
}

/** Shows a text to pass on, and copies it where the browser allows that. @param {string} text @param {string} note */
function share(text, note) {
  const field = byId("link", HTMLTextAreaElement);
  write("link-note", note);
  field.value = text;
  ask("share-dialog");
  field.select();
  navigator.clipboard?.writeText(text).then(
    () => write("link-note", sentences(t("Copied."), note)),
    () => {},
  );
}

/** Hands the other side to whoever opens the link. A finished game starts afresh. @param {Game} game */
async function invite(game) {
  const seat = game.seat === "cat" ? "cat" : "catcher";
  if (!game.ticket.host || !game.isPlaying) {
    if (!(await table.mayLeave())) return;
    const record = await game.record();
    table.enter(await createWithFriend(game.isPlaying ? record : { ...record, moves: [] }, seat));
  }
  share(
    table.game?.ticket.host?.invitation ?? "",
    t("Whoever opens this plays {}, live.", named(seat === "cat" ? "catcher" : "cat")),
  );
}

/** While a ring is on show, a hint keeps to that plan. @param {Game} game */
async function hint(game) {
  /** @type {Schemas["SessionHint"]} */
  const found = await get(`/cat/sessions/${game.session.id}/hint`);
  const planned = await table.coach.plannedWall();
  if (found.version !== game.session.version) return;
  if (!game.hint) game.amend({ hints: (game.ticket.hints ?? 0) + 1 });
  game.hint = { ...found, move: planned ?? found.move };
}

/** A finished game has nothing left to prove, so its start is explained. @param {Game} game */
async function explain(game) {
  const record = await game.record();
  table.viewer.open(await why(game.isPlaying ? record : { ...record, moves: [] }), "why");
  if (game.isPlaying) game.amend({ coached: true });
}

const dealAnew = () => switchTo(() => createSolo(chosenOptions()));

byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("again").ariaDisabled !== "true") dealAnew();
});
onSingleClick("again", dealAnew);
onSingleClick("daily", () => switchTo(findDaily));
// The game that it leaves goes to the back, so pressing on goes through them all.
onSingleClick("previous", () => switchTo(() => findPrevious(table.game?.session.id), "last"));
onSingleClick("share-result", () => share(dailyResult(), t("Today's result gives nothing away.")));
onSingleClick("show-rules", () => ask("rules-dialog"));
onClick("undo", () => table.act(async () => table.game?.undo()));
onButton("hint", hint);
onButton("why", explain);
onButton("review", async (game) => table.viewer.open(await review(await game.record(), game.seat), "review"));
onButton("par", async (game) =>
  table.viewer.open(await parGame(await game.record(), table.result.par?.walls ?? []), "par"),
);
onButton("restart", async (game) => table.start(await createSolo({ ...(await game.record()), moves: [] })));
onButton("rematch", (game) => game.rematch());
onButton("share-live", invite);
onButton("share-watch", async ({ session }) =>
  share(watchLink(session.id), t("Whoever opens this can watch this one game, and change nothing.")),
);
onButton("share-board", async (game) =>
  share(boardLink(asSolo(await game.record(), game.seat)), t("This starts a new game on the same board.")),
);
