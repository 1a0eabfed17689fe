// The viewer uses the board to step through something other than the game: a replay, or the answer to "Why?".

import { wayOut } from "./cells.js";
import { replaySlide } from "./replays.js";
import { escapeSlide, ringSlide, shownTurn } from "./why.js";

/** @import { Replay } from "./replays.js" */
/** @import { Scene } from "./scene.js" */
/** @import { EscapeWalk, RingWalk } from "./why.js" */
/** @typedef {Replay | RingWalk | EscapeWalk} Viewer */
/**
 * A picture of the board, with the text above it.
 * @typedef {object} Slide
 * @property {Scene} scene
 * @property {string} headline
 * @property {string} advice
 * @property {string} [spoken] What a screen reader adds, since its user cannot see the board.
 */

/**
 * @param {Viewer} viewer
 * @returns {Slide}
 */
export function viewerSlide(viewer) {
  if (viewer.kind === "replay") return replaySlide(viewer);
  return viewer.kind === "ring" ? ringSlide(viewer) : escapeSlide(viewer);
}

/** @param {Viewer} viewer */
export function canGoBack(viewer) {
  return viewer.kind === "replay" ? viewer.moveCount > 0 : viewer.turns.length > 1;
}

/** @param {Viewer} viewer */
export function canGoOn(viewer) {
  if (viewer.kind === "replay") return viewer.moveCount < viewer.record.moves.length;
  if (viewer.kind === "ring") return wayOut(shownTurn(viewer).position) !== undefined;
  return shownTurn(viewer).lemma !== null;
}

/**
 * @param {Viewer} viewer
 * @returns {Viewer}
 */
export function goBack(viewer) {
  if (!canGoBack(viewer)) return viewer;
  if (viewer.kind === "replay") return { ...viewer, moveCount: viewer.moveCount - 1 };
  return /** @type {Viewer} */ ({ ...viewer, turns: viewer.turns.slice(0, -1) });
}
