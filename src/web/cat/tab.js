// The Circle the Cat tab: what each of its buttons does.

import { get } from "../api.js";
import { byId, isEnabled, onClick, onSingleClick, setText, showDialog } from "../dom.js";
import { sentences, t } from "../language.js";
import { openFromAddress } from "./actions/arrival.js";
import { dailyResultToShare } from "./model/daily.js";
import { boardLink, watchLink } from "./model/links.js";
import { parGame, review } from "./model/replays.js";
import { asSolo, createSolo, createWithFriend, findDaily, findPrevious } from "./actions/sessions.js";
import { chosenOptions } from "./model/setup.js";
import { otherSide } from "./model/sides.js";
import { Table } from "./views/table.js";
import { explainWinner } from "./model/why.js";
import { sideInWords } from "./model/words.js";

/** @import { Schemas } from "../api.js" */
/** @import { Game } from "./model/game.js" */
/** @import { SessionWithTicket } from "./actions/sessions.js" */

const table = new Table();

export function openCat() {
  openFromAddress(table);
}

/**
 * Makes a button run `action` on the open game.
 * @param {string} id
 * @param {(game: Game) => unknown} action
 */
function onGameButton(id, action) {
  onSingleClick(id, () => {
    table.runAction(async () => {
      if (table.game) await action(table.game);
    });
  });
}

/**
 * Leaves the open game for another, unless the player decides to stay.
 * @param {() => Promise<SessionWithTicket | undefined>} findGame
 * @param {"first" | "last"} [place] Where the open game goes in the list of previous games.
 */
async function switchGame(findGame, place) {
  const mayLeave = await table.mayLeave();
  if (!mayLeave) return;

  table.runAction(async () => {
    const found = await findGame();
    if (found) table.openAndFocus(found, place);
    else table.message = t("That game has expired.");
  });
}

function dealNewGame() {
  switchGame(() => createSolo(chosenOptions()));
}

/** The open game goes to the end of the list, so pressing the button again and again visits every game. */
function openPreviousGame() {
  switchGame(() => findPrevious(table.game?.session.id), "last");
}

/**
 * A restart is a new session, so that the old one stays among the previous games.
 * @param {Game} game
 */
async function restart(game) {
  const record = await game.record();
  table.openAndFocus(await createSolo({ ...record, moves: [] }));
}

function undo() {
  table.runAction(async () => {
    if (table.game) await table.game.undo();
  });
}

/**
 * While the coach shows a ring, the hint is the ring's next wall, so that the two never disagree.
 * @param {Game} game
 */
async function showHint(game) {
  /** @type {Schemas["SessionHint"]} */
  const hint = await get(`/cat/sessions/${game.session.id}/hint`);
  const plannedWall = await table.coach.plannedWall();
  if (hint.version !== game.session.version) return;

  // Asking twice in one position counts as one hint.
  if (!game.hint) game.updateTicket({ hints: (game.ticket.hints ?? 0) + 1 });
  game.hint = { ...hint, move: plannedWall ?? hint.move };
}

/**
 * The game's record so far. If the game is over, the record has no moves, and so stands for its start.
 * @param {Game} game
 */
async function unfinishedRecord(game) {
  const record = await game.record();
  return game.isPlaying ? record : { ...record, moves: [] };
}

/**
 * Explains who wins the position. A finished game has nothing left to prove, so its start is explained.
 * @param {Game} game
 */
async function showWhy(game) {
  const slide = await explainWinner(await unfinishedRecord(game));
  table.viewer.open(slide, "why");
  if (game.isPlaying) game.updateTicket({ coached: true });
}

/** @param {Game} game */
async function showReview(game) {
  const slide = await review(await game.record(), game.seat);
  table.viewer.open(slide, "review");
}

/** @param {Game} game */
async function showParGame(game) {
  const slide = await parGame(await game.record(), table.result.par?.walls ?? []);
  table.viewer.open(slide, "par");
}

/**
 * Shows a text for the player to pass on, and copies it to the clipboard if the browser allows that.
 * @param {string} text
 * @param {string} explanation
 */
async function share(text, explanation) {
  const field = byId("link", HTMLTextAreaElement);
  field.value = text;
  setText("link-note", explanation);
  showDialog("share-dialog");
  field.select();

  try {
    await navigator.clipboard.writeText(text);
    setText("link-note", sentences(t("Copied."), explanation));
  } catch {
    // The clipboard is missing over plain HTTP, or was refused. The text is selected, ready to be copied.
  }
}

/**
 * Shares a link that gives the other side to whoever opens it. A finished game starts afresh.
 * @param {Game} game
 */
async function shareInvitation(game) {
  const seat = game.seat === "cat" ? "cat" : "catcher";
  const hasInvitation = game.ticket.host && game.isPlaying;
  if (!hasInvitation) {
    const mayLeave = await table.mayLeave();
    if (!mayLeave) return;
    const record = await unfinishedRecord(game);
    table.openGame(await createWithFriend(record, seat));
  }

  const invitation = table.game?.ticket.host?.invitation ?? "";
  share(invitation, t("Whoever opens this plays {}, live.", sideInWords(otherSide(seat))));
}

/** @param {Game} game */
function shareWatchLink(game) {
  share(watchLink(game.session.id), t("Whoever opens this can watch this one game, and change nothing."));
}

/** @param {Game} game */
async function shareBoard(game) {
  const record = asSolo(await game.record(), game.seat);
  share(boardLink(record), t("This starts a new game on the same board."));
}

function shareDailyResult() {
  share(dailyResultToShare(), t("Today's result gives nothing away."));
}

byId("setup").addEventListener("submit", (event) => {
  event.preventDefault();
  // The form does the same as the button "New game", so it works only while that button does.
  if (isEnabled("again")) dealNewGame();
});
onSingleClick("again", dealNewGame);
onSingleClick("daily", () => switchGame(findDaily));
onSingleClick("previous", openPreviousGame);
onSingleClick("share-result", shareDailyResult);
onSingleClick("show-rules", () => showDialog("rules-dialog"));
onClick("undo", undo);
onGameButton("hint", showHint);
onGameButton("why", showWhy);
onGameButton("review", showReview);
onGameButton("par", showParGame);
onGameButton("restart", restart);
onGameButton("rematch", (game) => game.rematch());
onGameButton("share-live", shareInvitation);
onGameButton("share-watch", shareWatchLink);
onGameButton("share-board", shareBoard);
