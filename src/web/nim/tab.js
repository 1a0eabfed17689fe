// The Nim tab: connects its controls to the actions, and its state to the views.
//
// It has one position, which the fields, the verdict, the stones and the address all show. Typing changes
// that position, and so does each move.

import { byId, handleButtons, isEnabled } from "../dom.js";
import { t } from "../language.js";
import { linkTo, share } from "../share.js";
import * as judge from "./actions/judge.js";
import * as position from "./actions/position.js";
import { positionLink } from "./model/links.js";
import * as state from "./model/state.js";
import { store } from "./store.js";
import { drawEditor, listenToEditor } from "./views/editor.js";
import { drawJudge } from "./views/judge.js";
import { drawPlay, listenToPieces } from "./views/play.js";
import { drawRules } from "./views/plot.js";
import { drawVerdict } from "./views/verdict.js";

/** What each button does, by its `data-action`. */
const ACTIONS = {
  pass: position.letNimcatMove,
  undo: () => store.update(state.afterUndo),
  share: () => share(linkTo(positionLink(store.state)), t("This opens the same position.")),
};

export function setUpNim() {
  position.runInBackground();
  judge.runInBackground();
  for (const draw of [drawEditor, drawPlay, drawVerdict, drawRules, drawJudge]) {
    store.subscribe((current) => {
      if (current.name) draw(current);
    });
  }

  handleButtons(byId("nim"), ACTIONS);
  onValue("game", "change", position.openGame);
  onValue("plot-rule", "change", (rule) => store.update(state.withPlottedRule, rule));
  listenToEditor((name, text) => store.update(state.withText, name, text));
  listenToPieces(store);
  onSubmit("play", () => {
    if (isEnabled(byId("play-move"))) position.playMove();
  });
  listenToJudge();
}

export function openNim() {
  position.openFromAddress();
}

function listenToJudge() {
  const misereBox = byId("judge-misere", HTMLInputElement);
  const fileInput = byId("judge-file", HTMLInputElement);
  onSubmit("judge", judge.judge);
  onValue("judge-input", "input", (text) => store.update(state.withJudgeInput, { text, file: undefined }));
  onValue("judge-rule", "input", (rule) => store.update(state.withJudgeInput, { rule }));
  misereBox.addEventListener("input", () =>
    store.update(state.withJudgeInput, { misere: misereBox.checked }),
  );

  // Without this, the browser would send no `change` when the player edits a file and picks it again.
  fileInput.addEventListener("click", () => store.update(state.withJudgeInput, { file: undefined }));
  fileInput.addEventListener("change", () => {
    const file = fileInput.files?.[0];
    store.update(state.withJudgeInput, { file });
    if (file) judge.judge();
  });
}

/**
 * @param {string} id A text field or a list.
 * @param {"input" | "change"} event
 * @param {(value: string) => void} listener
 */
function onValue(id, event, listener) {
  const field = /** @type {HTMLInputElement} */ (byId(id));
  field.addEventListener(event, () => listener(field.value));
}

/**
 * @param {string} id A form.
 * @param {() => void} listener
 */
function onSubmit(id, listener) {
  byId(id).addEventListener("submit", (event) => {
    event.preventDefault();
    listener();
  });
}
