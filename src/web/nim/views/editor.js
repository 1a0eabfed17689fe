// Draws the card in which a game is chosen and its position is typed.

import { byId, html, setChildren, setNotice, setOptions, setText, setValue } from "../../dom.js";
import { t } from "../../language.js";
import { CHECKED_TEXT, isTicked } from "../model/fields.js";
import { GAMES, rulesInWords } from "../model/games.js";
import { presentVerdict } from "../model/state.js";
import { outcomeInWords } from "../model/words.js";

/** @import { Field } from "../model/fields.js" */
/** @import { State } from "../model/state.js" */

/** The height of each kind of text field, in rows. */
const ROWS_BY_KIND = { number: 1, list: 2, lines: 3 };

/** @param {(name: string, text: string) => void} onEdit */
export function listenToEditor(onEdit) {
  byId("editor").addEventListener("input", ({ target }) => {
    if (target instanceof HTMLTextAreaElement) onEdit(target.name, target.value);
    if (target instanceof HTMLInputElement) onEdit(target.name, target.checked ? CHECKED_TEXT : "");
  });
}

/** @param {State} state */
export function drawEditor(state) {
  const { name, texts } = state;
  /** @type {[string, string][]} */
  const titles = Object.entries(GAMES).map(([value, { title }]) => [value, t(title)]);
  setOptions(byId("game", HTMLSelectElement), titles, name);
  setText("rules", rulesInWords(name, texts));

  const editor = byId("editor");
  setChildren(editor, name, () => Object.entries(GAMES[name].fields).map(createField));
  for (const area of editor.querySelectorAll("textarea")) setValue(area, texts[area.name] ?? "");
  for (const box of editor.querySelectorAll("input")) box.checked = isTicked(texts[box.name] ?? "");

  const verdict = presentVerdict(state);
  setText("outcome", verdict ? outcomeInWords(verdict) : "");
  setNotice("link-error", state.linkError);
  setNotice("nim-error", state.failure);
}

/** @param {[string, Field]} entry */
function createField([name, { label, kind }]) {
  if (kind === "checkbox")
    return html("label", { class: "check" }, html("input", { name, type: "checkbox" }), t(label));
  const area = html("textarea", {
    name,
    rows: ROWS_BY_KIND[kind],
    spellcheck: "false",
    autocapitalize: "off",
  });
  return html("label", { class: "stack" }, html("span", {}, t(label)), area);
}
