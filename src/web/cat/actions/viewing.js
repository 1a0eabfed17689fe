// Opening the review and the par game, and stepping through whatever the viewer shows.

import { post } from "../../api.js";
import { recordOf, seatOf } from "../model/game.js";
import { parReplay, reviewReplay } from "../model/replays.js";
import { beatsSearch } from "../model/score.js";
import { withViewer, withViewerChanged } from "../model/state.js";
import { canGoOn, goBack } from "../model/viewer.js";
import { withEscapeStep } from "../model/why.js";
import { store } from "../store.js";
import { focusButton } from "../views/buttons.js";
import { run, runOnGame } from "./queue.js";
import { turnAfterStep, turnAtNextThreat } from "./ring.js";

/** @import { Schemas } from "../../api.js" */
/** @import { Cell } from "../model/cells.js" */
/** @import { GameRecord } from "../model/game.js" */
/** @import { Viewer } from "../model/viewer.js" */

/** The action of the button that gets the focus when the viewer closes. */
let openerAction = "";

/**
 * @param {Viewer} viewer
 * @param {string} opener
 */
export function openViewer(viewer, opener) {
  openerAction = opener;
  store.update(withViewer, viewer);
  focusButton(canGoOn(viewer) ? "next" : "close");
}

export function close() {
  store.update(withViewerChanged, () => undefined);
  focusButton(openerAction);
}

export function back() {
  store.update(withViewerChanged, goBack);
}

export function next() {
  const { viewer } = store.state;
  if (!viewer || !canGoOn(viewer)) return;
  if (viewer.kind === "replay") jump(viewer.moveCount + 1);
  else tryMove();
}

/** @param {string | number} moveCount */
export function jump(moveCount) {
  store.update(withViewerChanged, (viewer) => ({ ...viewer, moveCount: Number(moveCount) }));
}

/**
 * Makes the loser's move in the answer to "Why?".
 * @param {Cell} [cell] Without it, the page chooses a move that tests the winner.
 */
export function tryMove(cell) {
  const { viewer } = store.state;
  if (viewer?.kind === "escape") store.update(withViewerChanged, () => withEscapeStep(viewer, cell));
  if (viewer?.kind !== "ring") return;

  run(async () => {
    const turn = cell ? await turnAfterStep(viewer, cell) : await turnAtNextThreat(viewer);
    store.update(withViewerChanged, () => ({ ...viewer, turns: [...viewer.turns, turn] }));
  });
}

export function showReview() {
  runOnGame(async (game) => {
    const record = recordOf(game);
    /** @type {Schemas["Review"]} */
    const review = await post("/cat/review", record);
    openViewer(reviewReplay(record, review, seatOf(game)), "review");
  });
}

export function showParGame() {
  runOnGame(async (game) => {
    const isOwnGame = beatsSearch(game);
    const record = isOwnGame ? recordOf(game) : await playWalls(game.start, game.par?.walls ?? []);
    openViewer(parReplay(record, isOwnGame), "par");
  });
}

/**
 * Par lists only the walls, so the server is asked for each of the cat's steps.
 * @param {GameRecord} start
 * @param {Cell[]} walls
 * @returns {Promise<GameRecord>}
 */
async function playWalls(start, walls) {
  // Par ignores a limit on the walls, so the par game may be longer than the limit allows.
  /** @type {GameRecord} */
  const record = { ...start, moves: [], max_walls: undefined };
  for (const wall of walls) {
    const isCatsTurn = record.moves.length > 0 || record.to_move === "cat";
    if (isCatsTurn) {
      /** @type {{ move: Cell }} */
      const { move } = await post("/cat/move", { ...record, strategy: record.opponent });
      record.moves.push({ side: "cat", ...move });
    }
    record.moves.push({ side: "catcher", ...wall });
  }
  return record;
}
