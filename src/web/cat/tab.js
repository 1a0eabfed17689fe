// The cat tab: what each button asks of the table.

import { get } from "../api.js";
import { showDialog, byId, onClick, onSingleClick, setText } from "../dom.js";
import { sentences, t } from "../language.js";
import { openFromAddress } from "./arrival.js";
import { dailyResultToShare } from "./daily.js";
import { boardLink, watchLink } from "./links.js";
import { parGame, review } from "./replays.js";
import { asSolo, createSolo, createWithFriend, findDaily, findPrevious } from "./sessions.js";
import { chosenOptions } from "./setup.js";
import { Table } from "./table.js";
import { explainWinner } from "./why.js";
import { sideInWords } from "./words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Game } from "./game.js" */
/** @import { SessionWithTicket } from "./sessions.js" */

const table = new Table();

export const openCat = () => openFromAddress(table);

/** @param {string} id @param {(game: Game) => Promise<unknown>} action */
function onButton(id, action) {
  onSingleClick(id, () => table.runAction(async () => table.game && action(table.game)));
}

/** @param {() => Promise<SessionWithTicket | undefined>} next @param {"first" | "last"} [place] */
async function switchTo(next, place) {
  if (!(await table.mayLeave())) return;
  table.runAction(async () => {
    const found = await next();
    if (found) table.openAndFocus(found, place);
    else table.message = t("That game has expired.");
  });
}

/** Shows a text to pass on, and copies it where the browser allows that. @param {string} text @param {string} note */
function share(text, note) {
  const field = byId("link", HTMLTextAreaElement);
  setText("link-note", note);
  field.value = text;
  showDialog("share-dialog");
  field.select();
  navigator.clipboard?.writeText(text).then(
    () => setText("link-note", sentences(t("Copied."), note)),
    () => {},
  );
}

/** Hands the other side to whoever opens the link. A finished game starts afresh. @param {Game} game */
async function invite(game) {
  const seat = game.seat === "cat" ? "cat" : "catcher";
  if (!game.ticket.host || !game.isPlaying) {
    if (!(await table.mayLeave())) return;
    const record = await game.record();
    table.openGame(await createWithFriend(game.isPlaying ? record : { ...record, moves: [] }, seat));
  }
  share(
    table.game?.ticket.host?.invitation ?? "",
    t("Whoever opens this plays {}, live.", sideInWords(seat === "cat" ? "catcher" : "cat")),
  );
}

/** While a ring is on show, a hint keeps to that plan. @param {Game} game */
async function hint(game) {
  /** @type {Schemas["SessionHint"]} */
  const found = await get(`/cat/sessions/${game.session.id}/hint`);
  const planned = await table.coach.plannedWall();
  if (found.version !== game.session.version) return;
  if (!game.hint) game.updateTicket({ hints: (game.ticket.hints ?? 0) + 1 });
  game.hint = { ...found, move: planned ?? found.move };
}

/** A finished game has nothing left to prove, so its start is explained. @param {Game} game */
async function explain(game) {
  const record = await game.record();
  table.viewer.open(await explainWinner(game.isPlaying ? record : { ...record, moves: [] }), "why");
  if (game.isPlaying) game.updateTicket({ coached: true });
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
onSingleClick("share-result", () => share(dailyResultToShare(), t("Today's result gives nothing away.")));
onSingleClick("show-rules", () => showDialog("rules-dialog"));
onClick("undo", () => table.runAction(async () => table.game?.undo()));
onButton("hint", hint);
onButton("why", explain);
onButton("review", async (game) => table.viewer.open(await review(await game.record(), game.seat), "review"));
onButton("par", async (game) =>
  table.viewer.open(await parGame(await game.record(), table.result.par?.walls ?? []), "par"),
);
onButton("restart", async (game) =>
  table.openAndFocus(await createSolo({ ...(await game.record()), moves: [] })),
);
onButton("rematch", (game) => game.rematch());
onButton("share-live", invite);
onButton("share-watch", async ({ session }) =>
  share(watchLink(session.id), t("Whoever opens this can watch this one game, and change nothing.")),
);
onButton("share-board", async (game) =>
  share(boardLink(asSolo(await game.record(), game.seat)), t("This starts a new game on the same board.")),
);
