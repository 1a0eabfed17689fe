// Draws the card in which a position is played against nimcat.

import { byId, html, setChildren, setEnabled, setFlag, setNotice, setText } from "../../dom.js";
import { t } from "../../language.js";
import {
  canPlayByHand,
  layoutOf,
  presentVerdict,
  withChoice,
  withLineTapped,
  withStoneTapped,
  withTake,
} from "../model/state.js";
import { playStatus } from "../model/words.js";
import { createPicture, drawChosenLine, tappedLine } from "./picture.js";
import { createPiles, drawTakes } from "./piles.js";

/** @import { Store } from "../../store.js" */
/** @import { State } from "../model/state.js" */

/** @param {Store<State>} store */
export function listenToPieces(store) {
  const pieces = byId("pieces", HTMLFieldSetElement);
  pieces.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    if (target.dataset.pile) store.update(withTake, Number(target.dataset.pile), target.value);
    else store.update(withChoice, { [target.name]: target.value });
  });
  pieces.addEventListener("click", (event) => {
    const { target } = event;
    if (pieces.disabled) return;
    if (target instanceof HTMLButtonElement) {
      store.update(withStoneTapped, Number(target.dataset.pile), Number(target.value));
    }
    const line = tappedLine(event);
    if (line !== undefined) store.update(withLineTapped, line);
  });
}

/** The stones and their fields are about to be replaced, so the focus moves to a button that stays. */
export function keepFocusOnButtons() {
  if (document.activeElement?.id !== "play-pass") byId("play-move").focus({ preventScroll: true });
}

/** @param {State} state */
export function drawPlay(state) {
  const verdict = presentVerdict(state);
  const hasMoves = verdict !== undefined && !verdict.terminal;
  setFlag(byId("play"), "aria-busy", state.isMoving);
  setText("play-status", verdict ? playStatus(verdict, state.reply) : "");
  setNotice("play-error", state.moveError);
  setEnabled(byId("play-move"), hasMoves && canPlayByHand(state));
  setEnabled(byId("play-pass"), hasMoves);
  setEnabled(byId("play-undo"), state.earlier.length > 0);

  const pieces = byId("pieces", HTMLFieldSetElement);
  pieces.disabled = !hasMoves;
  setChildren(pieces, [state.name, state.judged?.texts], () => createPieces(state));
  drawTakes(pieces, state.choice);
  drawChosenLine(pieces, state.choice);
}

/** @param {State} state */
function createPieces(state) {
  if (!state.judged) return [];
  if (!canPlayByHand(state)) return [html("p", {}, t("This position is too large to play by hand."))];
  const layout = layoutOf(state);
  return layout ? createPiles(layout) : createPicture(state);
}
