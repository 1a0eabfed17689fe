// Leaving the open game for another. A friend is never left waiting in it.

import { t } from "../../language.js";
import { canCallOff, isPlaying, isWithFriend, rematchOffer, seatOf } from "../model/game.js";
import { store } from "../store.js";
import { focusBoard } from "../views/board.js";
import { confirmChoice } from "../views/dialogs.js";
import { run } from "./queue.js";
import { deleteUnbegun, sendWithKey } from "./sessions.js";

/** @import { Game } from "../model/game.js" */

/**
 * Whether something else may replace the open game. The player is asked if a friend is still playing.
 * @returns {Promise<boolean>}
 */
export async function mayLeave() {
  const { game } = store.state;
  if (!game || !isWithFriend(game) || !isPlaying(game)) return true;
  if (canCallOff(game)) return confirmChoice(t("Leave, and call this game off?"), t("Leave"));
  return confirmChoice(t("Leave, and resign this game?"), t("Leave"));
}

/**
 * Runs `open`, which puts another game or a puzzle on the table, and then takes leave of the one before.
 * @param {() => Promise<unknown>} open
 */
export async function leaveFor(open) {
  const left = store.state.game;
  await open();
  if (!left || left.session.id === store.state.game?.session.id) return;
  // The player has moved on, so a failure is not shown. The clock then ends the game.
  takeLeave(left).catch(() => {});
}

/**
 * Like `leaveFor`, for a button. It asks first, and afterwards brings the board into view.
 * @param {() => Promise<unknown>} open
 */
export async function switchTo(open) {
  const isAllowed = await mayLeave();
  if (!isAllowed) return;
  run(async () => {
    await leaveFor(open);
    focusBoard();
  });
}

/** @param {Game} game */
async function takeLeave(game) {
  if (!isWithFriend(game)) return;
  if (!isPlaying(game)) {
    if (rematchOffer(game)) await sendWithKey(game.ticket, "DELETE", "/rematch");
    return;
  }
  const isCalledOff = canCallOff(game) && (await deleteUnbegun(game.ticket));
  if (!isCalledOff) await sendWithKey(game.ticket, "POST", "/resign", { side: seatOf(game) });
}
