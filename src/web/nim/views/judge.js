// Draws the card that judges a contest file.

import { byId, setFlag, setNotice, setText, setValue } from "../../dom.js";
import { t } from "../../language.js";

/** @import { State } from "../model/state.js" */

/** A longer output is cut short on the page. The download has all of it. */
const MAX_SHOWN_CHARACTERS = 20_000;

/**
 * The output that the download link holds.
 * @type {string | undefined}
 */
let linkedOutput;

/** @param {State} state */
export function drawJudge({ judge }) {
  byId("judge").hidden = !judge;
  setFlag(byId("judge"), "aria-busy", judge?.isBusy ?? false);
  if (!judge?.input.file) byId("judge-file", HTMLInputElement).value = "";
  if (!judge) return;

  const { text, rule, misere, file } = judge.input;
  byId("judge-play").hidden = !judge.takesRule;
  setText("judge-label", t("Paste an input file of {}", judge.problem));
  setValue(byId("judge-input", HTMLTextAreaElement), text);
  setValue(byId("judge-rule", HTMLInputElement), rule);
  byId("judge-misere", HTMLInputElement).checked = misere;
  setNotice("judge-error", judge.error);

  byId("judge-result").hidden = judge.output === undefined;
  setText("judge-source", file ? t("The output for {}", file.name) : t("The output for the pasted text"));
  if (judge.output !== undefined && judge.output !== linkedOutput) drawOutput(judge.output);
}

/** @param {string} output */
function drawOutput(output) {
  setText("judge-output", shorten(output));
  const link = byId("judge-download", HTMLAnchorElement);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([output], { type: "text/plain" }));
  linkedOutput = output;
}

/**
 * Cuts a long output short, at the end of a line.
 * @param {string} output
 */
function shorten(output) {
  if (output.length <= MAX_SHOWN_CHARACTERS) return output;
  const end = output.lastIndexOf("\n", MAX_SHOWN_CHARACTERS);
  return `${output.slice(0, end)}\n…`;
}
