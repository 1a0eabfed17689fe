// The Circle the Cat tab: connects its controls to the actions, and its state to the views.

import { byId, handleButtons, showDialog } from "../dom.js";
import { withFields } from "../store.js";
import { openFromAddress } from "./actions/arrival.js";
import { runInBackground } from "./actions/background.js";
import * as friends from "./actions/friends.js";
import * as moves from "./actions/moves.js";
import * as puzzles from "./actions/puzzles.js";
import { keepSaved } from "./actions/saving.js";
import * as sharing from "./actions/sharing.js";
import * as switching from "./actions/switching.js";
import * as viewing from "./actions/viewing.js";
import { showWhy } from "./actions/why.js";
import { isIdle, withSaved, withSetup } from "./model/state.js";
import { store } from "./store.js";
import { listenToBoard } from "./views/board.js";
import { drawCards } from "./views/cards.js";
import { drawTable } from "./views/table.js";

/** @import { Cell } from "./model/cells.js" */

/** What each button does, by its `data-action`. */
const ACTIONS = {
  solo: switching.openSolo,
  daily: switching.openToday,
  openDay: switching.openDay,
  newGame: switching.newGame,
  playLevel: switching.playLevel,
  restart: switching.restart,
  previous: switching.openPrevious,
  playFromHere: switching.playFromHere,

  hint: moves.showHint,
  undo: moves.undo,

  friend: friends.invite,
  callOff: friends.callOff,
  resign: friends.resign,
  offerRematch: friends.offerRematch,
  withdrawRematch: friends.withdrawRematch,
  openRematch: friends.openRematch,

  nextPuzzle: puzzles.openNext,
  series: puzzles.openSeries,
  solution: puzzles.showSolution,

  why: showWhy,
  review: viewing.showReview,
  par: viewing.showParGame,
  back: viewing.back,
  next: viewing.next,
  jump: viewing.jump,
  close: viewing.close,

  shareScore: sharing.shareScore,
  shareDay: sharing.shareDay,
  shareInvitation: sharing.shareInvitation,
  sharePuzzle: sharing.sharePuzzle,
  shareWatchLink: sharing.shareWatchLink,
  shareBoard: sharing.shareBoard,

  rules: () => showDialog("rules-dialog"),
  zoom: () => store.update(withFields, { showsWholeBoard: !store.state.showsWholeBoard }),
};

export function setUpCat() {
  keepSaved();
  runInBackground();
  store.subscribe(drawTable);
  store.subscribe(drawCards);

  handleButtons(byId("cat"), ACTIONS);
  listenToBoard(chooseCell);
  addEventListener("keydown", onKey, { capture: true });
  for (const select of byId("setup").querySelectorAll("select")) {
    select.addEventListener("change", () => store.update(withSetup, { [select.name]: select.value }));
  }
  for (const box of byId("coach").querySelectorAll("input")) {
    box.addEventListener("change", () => {
      const displays = { ...store.state.saved.displays, [box.name]: box.checked };
      store.update(withSaved, { displays });
    });
  }
}

export function openCat() {
  openFromAddress();
}

/** @param {Cell} cell A cell that the board shows as playable. */
function chooseCell(cell) {
  const { viewer, puzzle } = store.state;
  if (viewer?.kind === "replay") switching.playStar(cell);
  else if (viewer) viewing.tryMove(cell);
  else if (puzzle) puzzles.tryWall(cell);
  else moves.play(cell);
}

/**
 * While the viewer is open, the arrow keys step through it, and Escape closes it.
 * @param {KeyboardEvent} event
 */
function onKey(event) {
  const { viewer } = store.state;
  const hasModifier = event.altKey || event.ctrlKey || event.metaKey;
  if (!viewer || hasModifier || byId("cat").hidden || document.querySelector("dialog[open]")) return;
  if (event.key === "Escape") viewing.close();

  // In a list, and on the board of a proof, the arrow keys are needed to choose something.
  const ownsArrows = viewer.kind === "replay" ? "select" : "select, .cell";
  const step = { ArrowLeft: viewing.back, ArrowRight: viewing.next }[event.key];
  if (!step || document.activeElement?.matches(ownsArrows)) return;
  event.preventDefault();
  event.stopPropagation();
  if (isIdle(store.state)) step();
}
