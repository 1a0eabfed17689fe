// Playing the open game: a move, an undo and a hint.

import { get } from "../../api.js";
import { t } from "../../language.js";
import { hasCode } from "../../problem.js";
import {
  withGameFields,
  withGameGone,
  withHint,
  withMessage,
  withSession,
  withUnconfirmed,
  withUndoCounted,
} from "../model/state.js";
import { store } from "../store.js";
import { runOnGame } from "./queue.js";
import { changeSession } from "./sessions.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell } from "../model/cells.js" */
/** @import { Change, Game } from "../model/game.js" */

/** @param {Cell} cell */
export function play(cell) {
  runOnGame((game) => sendMove(game, cell));
}

/**
 * Places a wall or steps, whichever the side to move does.
 * @param {Game} game
 * @param {Cell} cell
 */
export async function sendMove(game, cell) {
  const isWall = game.session.to_move === "catcher";
  if (isWall) store.update(withGameFields, { pendingWall: cell });
  await sendChange(game, isWall ? "walls" : "steps", cell);
}

export function undo() {
  runOnGame(async (game) => {
    const isUndone = await sendChange(game, "undo", {});
    if (isUndone) store.update(withUndoCounted);
  });
}

export function showHint() {
  runOnGame(async ({ session }) => {
    /** @type {Schemas["SessionHint"]} */
    const hint = await get(`/cat/sessions/${session.id}/hint`);
    store.update(withHint, hint);
  });
}

/**
 * @param {Game} game
 * @param {Change} change
 * @param {object} body
 * @returns {Promise<boolean>} Whether the change is known to have been made.
 */
async function sendChange(game, change, body) {
  const { id, version } = game.session;
  try {
    const session = await changeSession(game, change, body);
    store.update(withSession, session, false, performance.now());
    return true;
  } catch (error) {
    if (hasCode(error, "offline")) {
      // The reply was lost, but the stream may have brought the change already.
      const hasArrived = (store.state.game?.session.version ?? 0) > version;
      if (hasArrived) return true;
      store.update(withUnconfirmed, change);
    } else if (hasCode(error, "session_not_found")) {
      store.update(withGameGone, id);
    } else if (hasCode(error, "version_mismatch")) {
      await catchUp(id);
    } else {
      throw error;
    }
    return false;
  }
}

/**
 * Shows the server's board after a change was refused because that board had changed.
 * @param {string} id
 */
async function catchUp(id) {
  /** @type {Schemas["Session"]} */
  const session = await get(`/cat/sessions/${id}`);
  store.update(withSession, session, true, performance.now());
  const isExplained = store.state.message !== "" || session.status === "timed_out";
  if (!isExplained) store.update(withMessage, t("Someone else moved first. This is the board now."));
}
